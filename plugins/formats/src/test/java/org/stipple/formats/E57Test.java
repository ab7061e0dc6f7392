package org.stipple.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.stipple.formats.CloudTesting.cloud;
import static org.stipple.formats.CloudTesting.numbers;
import static org.stipple.formats.CloudTesting.positions;
import static org.stipple.formats.CloudTesting.refused;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stipple.scene.PointCloud;
import org.stipple.scene.Progress;

class E57Test {
  /** Three points on a sphere, of which the second is invalid, turned by a quarter about z. */
  private static final String XML =
      """
      <e57Root><coordinateMetadata>PROJCS["Yard grid"]</coordinateMetadata><data3D><vectorChild>
      <pose><rotation><w>1</w><x/><y/><z>1</z></rotation>
        <translation><x>500000.125</x><y/><z/></translation></pose>
      <colorLimits><colorRedMinimum/><colorRedMaximum>5</colorRedMaximum></colorLimits>
      <points fileOffset="48" recordCount="3"><prototype>
        <sphericalRange type="ScaledInteger" minimum="100" maximum="2000" scale="0.01"/>
        <sphericalAzimuth type="Float"/>
        <sphericalElevation type="Integer" minimum="0" maximum="0"/>
        <sphericalInvalidState type="Integer" minimum="0" maximum="2"/>
        <colorRed type="Integer" minimum="1" maximum="1"/>
        <colorGreen type="Integer" minimum="0" maximum="1"/>
        <colorBlue type="Integer" minimum="0" maximum="0"/>
      </prototype></points></vectorChild></data3D></e57Root>
      """;

  @TempDir Path folder;

  /** The ranges, of 11 bits each, are split between two packets with an empty one between. */
  private Path file(String xml) throws IOException {
    ByteBuffer data = ByteBuffer.allocate(2 * 1020).order(ByteOrder.LITTLE_ENDIAN);
    byte[] text = xml.getBytes(StandardCharsets.UTF_8);
    data.put("ASTM-E57".getBytes(StandardCharsets.US_ASCII)).putInt(1).putInt(0);
    LongStream.of(2048, 200, text.length, 1024, 1, 120, 80, 0).forEach(data::putLong);
    long ranges = 100 | 1900L << 22;
    packet(data, 48, 2, 24, 0, 1, 0, 1, 0).putShort((short) ranges);
    data.putDouble(0).putDouble(0).putDouble(Math.PI / 2).put((byte) 0b001000).put((byte) 0b100);
    data.putInt(2 | 3 << 16);
    packet(data, 24, 3, 0, 0, 0, 0, 0, 0).putInt((int) (ranges >> 16)).put(200, text);
    ByteBuffer pages = ByteBuffer.allocate(2048);
    for (int page = 0; page < 2; page++) {
      CRC32C sum = new CRC32C();
      sum.update(data.array(), 1020 * page, 1020);
      pages.put(data.array(), 1020 * page, 1020).putInt((int) sum.getValue());
    }
    return Files.write(folder.resolve("scan.e57"), pages.array());
  }

  private static ByteBuffer packet(ByteBuffer data, int length, int... streams) {
    IntStream.concat(IntStream.of(1, length - 1, streams.length), IntStream.of(streams))
        .forEach(number -> data.putShort((short) number));
    return data;
  }

  @Test
  void aSphericalScanLiesWhereItsPosePutsIt() throws IOException {
    Imported imported = Formats.read(file(XML), Progress.NONE);
    PointCloud cloud = cloud(imported);
    assertThat(positions(cloud))
        .containsExactly(new double[] {500000.125, 2, 0, 499980.125, 0, 0}, within(1e-9));
    assertThat(numbers(cloud, "red")).containsExactly(51, 51);
    assertThat(numbers(cloud, "green")).containsExactly(0, 255);
    assertThat(imported.warnings()).singleElement().asString().contains("left out 1 of 3");

    Writers.write(cloud, folder.resolve("scan.las"), Progress.NONE);
    assertThat(Files.readString(folder.resolve("scan.las"), StandardCharsets.ISO_8859_1))
        .contains("Yard grid");
  }

  @Test
  void aChangedByteFailsItsChecksum() throws IOException {
    Path file = file(XML);
    refused(Files.write(file, CloudTesting.bytes(file).put(110, (byte) 9).array()), "checksum");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Count=\"3\"|Count=\"2000000000\"|announces 2,000,000,000",
        "Count=\"3\"|Count=\"9\"|damaged",
        "Count=\"3\"|Count=\"many\"|for a number",
        "sphericalRange|reach|no coordinates",
        "<e57Root>|<!DOCTYPE a [<!ENTITY b 'c'>]><e57Root>|DOCTYPE"
      })
  void aDamagedDescriptionNamesItsCause(String good, String bad, String cause) throws IOException {
    refused(file(XML.replace(good, bad)), cause);
  }

  @Test
  void pointsThatTakeNoBitsAreABomb() throws IOException {
    String xml =
        XML.replaceAll("type=[^/]*", "type='Integer' minimum='0' maximum='0'")
            .replace("Count=\"3\"", "Count=\"2000000000\"");
    refused(file(xml), "bomb");
  }
}
