package org.stipple.formats.las;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.stipple.formats.Note;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Provenance;
import tools.jackson.databind.json.JsonMapper;

/** Keeps a file's coordinate system and storage with its cloud, and finds them again. */
public final class Survey {
  private static final JsonMapper JSON = new JsonMapper();

  private Survey() {}

  /** States a coordinate system in well-known text. */
  public static PointCloud inSystem(PointCloud cloud, String wkt) {
    byte[] text = (wkt + '\0').getBytes(StandardCharsets.UTF_8);
    return text.length > Vlr.MOST_BYTES
        ? cloud
        : inSystem(cloud, List.of(Vlr.of(Vlr.PROJECTION, Vlr.WKT, text)));
  }

  static PointCloud inSystem(PointCloud cloud, List<Vlr> records) {
    return records.isEmpty() ? cloud : with(cloud, Provenance.SYSTEM, records);
  }

  static PointCloud with(PointCloud cloud, Provenance kind, Object fact) {
    return cloud.withTable(kind.add(cloud.table(), JSON.writeValueAsString(fact)));
  }

  static Storage storage(Provenance.Fact fact) {
    return JSON.readValue(fact.text(), Storage.class);
  }

  /** The records of the one system in which some rows still lie where their file had them. */
  static List<Vlr> system(PointCloud cloud, List<Note> notes) {
    List<Provenance.Fact> all = Provenance.SYSTEM.of(cloud.table());
    List<Provenance.Fact> held =
        all.stream().filter(fact -> cloud.count() == 0 || fact.rowsInPlace() > 0).toList();
    if (held.size() != 1) {
      if (!all.isEmpty()) {
        notes.add(
            Note.warning(
                "The LAS names no coordinate system, since "
                    + (held.isEmpty()
                        ? "the points were moved out of theirs"
                        : "the points come from files that name different ones")));
      }
      return List.of();
    }
    long others = cloud.count() - held.getFirst().rowsInPlace();
    if (others > 0) {
      notes.add(
          Note.info(
              others + " points were moved or added, and get the coordinate system of the rest"));
    }
    return List.of(JSON.readValue(held.getFirst().text(), Vlr[].class));
  }
}
