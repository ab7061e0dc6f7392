# Prints a PLY with so many rows of the named columns: colours up to 255, and the rest up to 1.
BEGIN {
  count = split(columns, names)
  printf "ply\nformat ascii 1.0\nelement vertex %d\n", rows
  for (i = 1; i <= count; i++) {
    colour[i] = names[i] ~ /^(red|green|blue)$/
    print "property", (colour[i] ? "uchar" : "float"), names[i]
  }
  print "end_header"
  while (rows--)
    for (i = 1; i <= count; i++)
      printf "%s%s", (colour[i] ? int(255 * rand()) : int(1000 * rand()) "e-3"), (i < count ? " " : "\n")
}
