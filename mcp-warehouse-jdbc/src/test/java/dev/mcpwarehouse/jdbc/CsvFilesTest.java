package dev.mcpwarehouse.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpwarehouse.jdbc.file.CsvOption;
import dev.mcpwarehouse.jdbc.file.DataFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file as people save it gives the right values, stays text, or is refused with its line and a setting. In a case, ~ is a line feed and ^ a carriage return. */
class CsvFilesTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace('~', '\n').replace('^', '\r'));
    }

    private static DataFile with(Path path, String options) {
        DataFile file = DataFile.of(path);
        for (String option : options == null ? new String[0] : options.split(" ", -1)) {
            String[] parts = option.split("=", 2);
            file = parts[0].matches("[A-Z_]+")
                    ? file.with(CsvOption.valueOf(parts[0]), parts[1])
                    : file.withType(parts[0], parts[1]);
        }
        return file;
    }

    /** The header with types, the rows of the query, and a ! for each warning. */
    private static String read(DataFile file, String query) throws SQLException {
        try (DuckDbFiles files = DuckDbFiles.openFiles(Map.of("main.t", file), Map.of("threads", "1"));
                Connection connection = files.dataSource().getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            StringBuilder text = new StringBuilder();
            ResultSetMetaData columns = rows.getMetaData();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                text.append(i == 1 ? "" : " ")
                        .append(columns.getColumnLabel(i))
                        .append(':')
                        .append(columns.getColumnTypeName(i).toLowerCase(Locale.ROOT), 0, 3);
            }
            while (rows.next()) {
                text.append(" /");
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    text.append(' ').append(rows.getString(i));
                }
            }
            return text + " !".repeat(files.findings().size());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      a,b~#1,F~x,F                          |                      | a:var b:var / #1 F / x F
      a,b,c~NO,12E3,INF~NO,45E1,INF         |                      | a:var b:var c:var / NO 12E3 INF / NO 45E1 INF
      a,b~007,+4930~8,+4940                 |                      | a:var b:var / 007 +4930 / 8 +4940
      region,2023,2024~EU,10,20~US,30,40    |                      | region:var 2023:big 2024:big / EU 10 20 / US 30 40
      EU,10,20~US,30,40                     |                      | column0:var column1:big column2:big / EU 10 20 / US 30 40 !
      EU,10,20~US,30,40                     | HEADER=true          | EU:var 10:big 20:big / US 30 40
      Sales~~a,b~1,x~2,y                    |                      | a:big b:var / 1 x / 2 y !
      Sales, March~a,b,c~1,x,y~2,y,z        | SKIP=1               | a:big b:var c:var / 1 x y / 2 y z
      a,b^~1,x~2,y^~3,z~                    |                      | a:big b:var / 1 x / 2 y / 3 z
      a,b,~1,x,~,,~2,y,~                    |                      | a:big b:var / 1 x / 2 y
      a, b~1, x~2, y                        |                      | a:big b:var / 1 x / 2 y
      a,b~1,x~2,y,z~3,z~Made on Monday      | SKIP_BAD_ROWS=true   | a:big b:var / 1 x / 3 z !
      a,b~x,1~y,2~Total,3                   | SKIP_BAD_ROWS=true   | a:var b:big / x 1 / y 2 !
      a,b~x,1~y,2~Total,3                   | SKIP_BAD_ROWS=false  | a:var b:big / x 1 / y 2 / Total 3
      a~04/03/24~05/03/24                   |                      | a:var / 04/03/24 / 05/03/24 !
      a~04/03/24~05/03/24                   | DATE_FORMAT=%d/%m/%y | a:dat / 2024-03-04 / 2024-03-05
      a~03/04/2024~05/04/2024               |                      | a:var / 03/04/2024 / 05/04/2024 !
      a~03/04/2024~25/04/2024               |                      | a:dat / 2024-04-03 / 2024-04-25
      a;b~x;12.500~y;7                      |                      | a:var b:var / x 12.500 / y 7 !
      a;b~x;12.500~y;7                      | THOUSANDS=.          | a:var b:dec / x 12500 / y 7
      a;b~x;12.500~y;7                      | DECIMAL=.            | a:var b:dec / x 12.500 / y 7.000
      a;b~x;12,5~y;1,25                     |                      | a:var b:dec / x 12.50 / y 1.25
      a,b~x,"1,250.50"~y,3                  | THOUSANDS=,          | a:var b:dec / x 1250.50 / y 3.00
      a,b~x,$12~y,$3                        |                      | a:var b:var / x $12 / y $3 !
      a~12345678901234567890123~1           |                      | a:dec / 12345678901234567890123 / 1
      a~0.30000000000000004~1e-05           |                      | a:dou / 0.30000000000000004 / 1.0E-5
      a,b~1,007~2,008                       | a=varchar b=integer  | a:var b:int / 1 7 / 2 8
      """)
    void aFileGivesItsValuesOrStaysText(String text, String options, String expected) throws Exception {
        assertThat(read(with(write("t.csv", text), options), "FROM t")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      Sales, March~a,b,c~1,x,y~2,y,z |          | line 1 | set skip: 1
      a,b~1,x~2,y,z~3,z              |          | line 3 | skip_bad_rows
      a,b~1,x~2,y~Made on Monday     |          | line 4 | skip_bad_rows
      a,b~1,x~2,y~Made on Monday,    |          | line 4 | skip_bad_rows
      a,b~x,1~y,2~Total,3            |          | line 4 | skip_bad_rows
      a,b^~1,x~2,y,z^~3,z            |          | line 3 | too many cells
      a,b~1,"x~2,y~3,z               |          | line 2 | quote
      a,b^~1,x~2,"y^~3,z             |          | line 3 | quote
      a~1~19.99                      | a=bigint | row 2  | types
      a~1                            | b=bigint | no column b | types
      """)
    void aFileInDoubtIsRefusedWithItsLineAndTheWayOn(String text, String options, String place, String advice)
            throws IOException {
        DataFile file = with(write("t.csv", text), options);
        assertThatThrownBy(() -> read(file, "FROM t"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("t.csv", place, advice);
    }

    @Test
    void aTypeHoldsForTheLastRowToo() throws Exception {
        assertThat(read(DataFile.of(write("t.csv", "a~" + "1~".repeat(50_000) + "19.99")), "SELECT max(a) AS a FROM t"))
                .isEqualTo("a:dec / 19.99");
        assertThat(read(
                        DataFile.of(write("t.jsonl", "{\"a\":1}~".repeat(50_000) + "{\"a\":19.99}")),
                        "SELECT max(a) AS a FROM t"))
                .isEqualTo("a:dou / 19.99");
        assertThat(read(DataFile.of(write("t.json", "{\"a\":\"04-03-24\"}")), "FROM t"))
                .isEqualTo("a:var / 04-03-24");
    }

    @Test
    void theFilesOfAPatternAreReadAlikeAndByName() throws Exception {
        write("1.csv", "day,n~03/04/2024,1~25/04/2024,2");
        write("2.csv", "n;day~2.5;03/04/2024");
        write("3.csv", "");
        assertThat(read(DataFile.of(folder.resolve("*.csv")), "FROM t ORDER BY n"))
                .isEqualTo("day:var n:dec / 03/04/2024 1.0 / 25/04/2024 2.0 / 03/04/2024 2.5 !");
    }

    @Test
    void anotherEncodingIsNamedAndThenRead() throws Exception {
        for (Charset charset : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16LE)) {
            boolean wide = charset.equals(StandardCharsets.UTF_16LE);
            DataFile file = DataFile.of(
                    Files.writeString(folder.resolve("t.csv"), (wide ? "\uFEFF" : "") + "a,b\n1,Köln\n", charset));
            assertThatThrownBy(() -> read(file, "FROM t")).hasMessageContaining("set encoding");
            assertThat(read(file.with(CsvOption.ENCODING, wide ? "utf-16" : "latin-1"), "FROM t"))
                    .isEqualTo("a:big b:var / 1 Köln");
        }
    }
}
