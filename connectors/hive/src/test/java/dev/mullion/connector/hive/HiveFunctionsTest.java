package dev.mullion.connector.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive's functions need no metastore. */
class HiveFunctionsTest extends SqlTest {
    private static final String GENERIC = "org.apache.hadoop.hive.ql.udf.generic.";

    @BeforeEach
    void openSession() {
        session = Session.builder()
                .master("local[4]")
                .config("spark.sql.warehouse.dir", folder)
                .create();
    }

    @Test
    void threadsDoNotShareAnInstance() {
        create(Udfs.Shout.class.getName());
        assertThat(rows("SELECT count(*) FROM range(0, 200000, 1, 8) WHERE f('n' || id) = 'N' || id || '!'"))
                .containsExactly("200000");
        assertThat(rows("SELECT f(NULL), f('é'), f(12), f(DATE '2024-02-29')"))
                .containsExactly("null|É!|12!|2024-02-29!");
    }

    @Test
    void choosesTheOverloadThatHiveWould() {
        create(Udfs.Which.class.getName());
        assertThat(rows("SELECT f(1Y), f(1), f(1L), f(1.5F), f(1.5), f('a'), f('a', 'b', 1)"))
                .containsExactly("int 1|int 1|long 1|double 1.5|double 1.5|string a|a and [b, 1]");
        refused("SELECT f(true)", "DATATYPE_MISMATCH", "(boolean) fits none", "(LongWritable)");
        refused("SELECT f(TIMESTAMP_NTZ '2024-02-29 00:00:00')", "Hive has no type TIMESTAMP_NTZ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "-3Y",
                "-300S",
                "1.5F",
                "-12345678901234567890.125",
                "X'00ff'",
                "DATE '1500-03-01'",
                "TIMESTAMP '1969-12-31 23:59:58.123456'",
                "array('a', NULL, 'b')",
                "map('a', 1, 'b', NULL)"
            })
    void valuesComeBackAsTheyWent(String value) {
        create(Udfs.Same.class.getName());
        assertThat(rows("SELECT CAST(f(v) AS STRING) FROM VALUES (" + value + ") t(v)"))
                .isEqualTo(rows("SELECT CAST("
                        + (value.endsWith(".125") ? "CAST(" + value + " AS DECIMAL(38, 18))" : value) + " AS STRING)"));
    }

    @Test
    void failureNamesTheFunctionAndTheCause() {
        create(Udfs.Parse.class.getName());
        refused("SELECT f('z', 10)", "FAILED_EXECUTE_UDF", "function f", "NumberFormatException");
        refused("SELECT f('1', NULL)", "FAILED_EXECUTE_UDF", "NULL needs a parameter that is not primitive");
        assertThat(rows("SELECT CASE WHEN s <> 'z' THEN f(s, 16) END FROM VALUES ('ff'), ('z') t(s)"))
                .containsExactly("255", "null");
    }

    @Test
    void nondeterministicFunctionRunsForEachCall() {
        create(Udfs.Ticket.class.getName());
        assertThat(rows("SELECT count(DISTINCT a), count_if(a = b) FROM (SELECT f() AS a, f() AS b FROM range(100))"))
                .containsExactly("100|0");
    }

    @Test
    void genericFunctionsGetTheirConstants() {
        create(GENERIC + "GenericUDFNamedStruct");
        assertThat(rows("SELECT f('n', id, 'a' || 'll', array(id)).all FROM range(2)"))
                .containsExactly("[0]", "[1]");
        refused("SELECT f('n')", "DATATYPE_MISMATCH", "even number");
        create(GENERIC + "GenericUDFMapKeys");
        assertThat(rows("SELECT f(map('a', 1)), f(map('b', id)) FROM range(1)")).containsExactly("[a]|[b]");
    }

    @Test
    void otherKindsAreRefusedByName() {
        refused(
                "CREATE TEMPORARY FUNCTION f AS '" + GENERIC + "GenericUDTFExplode'",
                "GenericUDTF, which is not supported");
        refused(
                "CREATE TEMPORARY FUNCTION f AS '" + GENERIC + "GenericUDAFCount'",
                "GenericUDAFResolver, which is not supported");
        refused("CREATE TEMPORARY FUNCTION f AS '" + Udfs.Sequence.class.getName() + "'", "stateful");
    }

    @Test
    void storedFunctionComesFromItsJar() throws IOException {
        Path source = Files.writeString(
                folder.resolve("Twice.java"),
                "public class Twice extends org.apache.hadoop.hive.ql.exec.UDF { public long evaluate(long n) { return 2 * n; } }");
        Path jar = folder.resolve("twice.jar");
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
        tool("jar", "cf", jar.toString(), "-C", folder.toString(), "Twice.class");
        run("CREATE FUNCTION twice AS 'Twice' USING JAR '" + jar + "'");
        assertThat(rows("SELECT twice(21)")).containsExactly("42");
    }

    private void create(String className) {
        run("CREATE OR REPLACE TEMPORARY FUNCTION f AS '" + className + "'");
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
