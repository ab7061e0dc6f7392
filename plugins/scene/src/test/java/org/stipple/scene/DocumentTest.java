package org.stipple.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentTest {
  private static Group cloud(int rows) {
    Table table = Table.ofRows(rows);
    for (String axis : PointLayer.XYZ) {
      table = table.with(axis, Column.of(new float[rows]));
    }
    return Group.of("cloud", List.of(Item.of("points", new PointCloud(table))));
  }

  @Test
  void undoAndRedoRestoreTheSameScenes() {
    Document document = new Document();
    document.edit("Import", scene -> scene.with(cloud(3)));
    Scene imported = document.scene();

    document.undo();
    assertThat(document.scene()).isSameAs(Scene.EMPTY);
    assertThat(document.redoName()).hasValue("Import");
    document.redo();
    assertThat(document.scene()).isSameAs(imported);
  }

  @Test
  void aFailedEditChangesNothing() {
    Document document = new Document();
    assertThatThrownBy(
            () ->
                document.edit(
                    "Fail",
                    _ -> {
                      throw new StippleException("no");
                    }))
        .hasMessage("no");
    assertThat(document.undoName()).isEmpty();
  }

  @Test
  void historyKeepsToItsMemoryLimit() {
    Document document = new Document(2 * 12_000);
    for (int step = 1; step <= 5; step++) {
      document.edit("Step " + step, _ -> Scene.EMPTY.with(cloud(1000)));
    }
    document.undo();
    assertThat(document.undoName()).hasValue("Step 4");
    document.undo();
    assertThat(document.undoName()).isEmpty();
  }
}
