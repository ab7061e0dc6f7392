/**
 * Rewrites jars so that the JVM's ahead-of-time cache can hold their classes. It leaves out classes
 * with no stack maps, as before Java 7, and refuses a class path on which a manifest names a
 * folder.
 */
void main(String[] jars) throws IOException {
  for (String name : jars) {
    Path jar = Path.of(name);
    Path rewritten = Path.of(name + ".new");
    try (var classes = new URLClassLoader(new URL[] {jar.toUri().toURL()});
        var in = new ZipInputStream(Files.newInputStream(jar));
        var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(rewritten)))) {
      ClassFile format =
          ClassFile.of(
              ClassFile.ConstantPoolSharingOption.NEW_POOL,
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(classes).cached()));
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        byte[] bytes = in.readAllBytes();
        if (entry.getName().endsWith(".class")) {
          bytes = withStackMaps(format, bytes);
        } else if (entry.getName().equals(JarFile.MANIFEST_NAME)) {
          bytes = withoutClassPath(bytes);
        }
        out.putNextEntry(new ZipEntry(entry.getName()));
        out.write(bytes);
      }
    }
    Files.move(rewritten, jar, StandardCopyOption.REPLACE_EXISTING);
  }
}

byte[] withStackMaps(ClassFile format, byte[] bytes) {
  ClassModel model = format.parse(bytes);
  if (model.majorVersion() >= ClassFile.JAVA_7_VERSION) {
    return bytes;
  }
  ClassTransform newer =
      (builder, part) ->
          builder.with(
              part instanceof ClassFileVersion
                  ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                  : part);
  return format.transformClass(
      model, newer.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)));
}

byte[] withoutClassPath(byte[] bytes) throws IOException {
  Manifest manifest = new Manifest(new ByteArrayInputStream(bytes));
  manifest.getMainAttributes().remove(java.util.jar.Attributes.Name.CLASS_PATH);
  ByteArrayOutputStream out = new ByteArrayOutputStream();
  manifest.write(out);
  return out.toByteArray();
}
