package dev.procession.engine.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a small workbook. A row's cells stand between {@code |}. A cell is a number, a number with
 * its format as in {@code 46083@14} or {@code 0.5@h:mm}, XML that begins with its attributes after
 * {@code <}, or else text.
 */
public final class Xlsx {
  private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
  private static final String MAIN = " xmlns='" + SCHEMAS + "spreadsheetml/2006/main'";
  private static final String RELATIONS = SCHEMAS + "officeDocument/2006/relationships";
  private static final int FIRST_OWN_FORMAT = 164;

  private final Map<String, String> parts = new LinkedHashMap<>();
  private final List<String> texts = new ArrayList<>();
  private final List<String> formats = new ArrayList<>(List.of("0"));
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder relations = new StringBuilder();
  private boolean from1904;
  private boolean uncalculated;

  public Xlsx from1904() {
    from1904 = true;
    return this;
  }

  /** Marks it as scripts do that write formulas without their results. */
  public Xlsx uncalculated() {
    uncalculated = true;
    return this;
  }

  public Xlsx sheet(String name, String rows) {
    return add(name, "visible", rows);
  }

  public Xlsx hiddenSheet(String name, String rows) {
    return add(name, "hidden", rows);
  }

  public byte[] bytes() {
    String type = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    parts.put(
        "[Content_Types].xml",
        """
        <Types><Override PartName='/xl/workbook.xml' ContentType='%1$ssheet.main+xml'/>
        <Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/>
        <Override PartName='/xl/sharedStrings.xml' ContentType='%1$ssharedStrings+xml'/></Types>
        """
            .formatted(type));
    parts.put(
        "xl/workbook.xml",
        "<workbook%s xmlns:r='%s'><workbookPr date1904='%d'/><sheets>%s</sheets>%s</workbook>"
            .formatted(
                MAIN,
                RELATIONS,
                from1904 ? 1 : 0,
                sheets,
                uncalculated ? "<calcPr fullCalcOnLoad='1'/>" : ""));
    parts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + relations + "</Relationships>");
    parts.put("xl/sharedStrings.xml", "<sst" + MAIN + ">" + String.join("", texts) + "</sst>");
    parts.put("xl/styles.xml", styles());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (var part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private Xlsx add(String name, String state, String rows) {
    int number = parts.size() + 1;
    StringBuilder data = new StringBuilder();
    int line = 0;
    for (String row : rows.lines().toList()) {
      data.append("<row r='").append(++line).append("'>");
      char column = 'A';
      for (String cell : row.split("\\|", -1)) {
        String place = String.valueOf(column++) + line;
        data.append(cell.isEmpty() ? "" : "<c r='" + place + "' " + content(cell) + "</c>");
      }
      data.append("</row>");
    }
    String path = "worksheets/sheet" + number + ".xml";
    parts.put(
        "xl/" + path, "<worksheet%s><sheetData>%s</sheetData></worksheet>".formatted(MAIN, data));
    sheets.append(
        "<sheet name='%s' state='%s' sheetId='%d' r:id='s%3$d'/>".formatted(name, state, number));
    relations.append("<Relationship Id='s%d' Target='%s'/>".formatted(number, path));
    return this;
  }

  private String content(String cell) {
    if (cell.startsWith("<")) {
      return cell.substring(1);
    }
    String[] number = cell.split("@", 2);
    if (!number[0].matches("-?\\d+(\\.\\d+)?(E\\+?\\d+)?")) {
      texts.add("<si><t>" + cell + "</t></si>");
      return "t='s'><v>" + (texts.size() - 1) + "</v>";
    }
    formats.add(number.length > 1 ? number[1] : "0");
    return "s='" + (formats.size() - 1) + "'><v>" + number[0] + "</v>";
  }

  private String styles() {
    StringBuilder own = new StringBuilder();
    StringBuilder styles = new StringBuilder();
    for (int i = 0; i < formats.size(); i++) {
      boolean builtIn = formats.get(i).matches("0|[1-9]\\d?");
      String id = builtIn ? formats.get(i) : String.valueOf(FIRST_OWN_FORMAT + i);
      own.append(
          builtIn ? "" : "<numFmt numFmtId='%s' formatCode='%s'/>".formatted(id, formats.get(i)));
      styles.append("<xf numFmtId='").append(id).append("'/>");
    }
    return "<styleSheet%s><numFmts>%s</numFmts><cellXfs>%s</cellXfs></styleSheet>"
        .formatted(MAIN, own, styles);
  }
}
