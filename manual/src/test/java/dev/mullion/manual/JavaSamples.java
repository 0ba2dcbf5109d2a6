package dev.mullion.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Session;
import dev.mullion.planner.catalog.TableProvider;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles and runs Java. A sample with a top-level class is a source file, whose {@code main} is run if it has one. Any
 * other is statements, which have the usual imports, the page's {@code session} and a new {@code env}.
 */
final class JavaSamples {
    /** Samples join the class path, where a cluster's client and {@code ServiceLoader} look for them. */
    private static final Path CLASSES = Page.ROOT.resolve("manual/target/test-classes");

    private static final Pattern PACKAGE = Pattern.compile("(?m)^package (.*);");
    private static final Pattern CLASS = Pattern.compile("(?m)^(?:public |final )+class (\\w+)");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;");

    // The two APIs share names such as Window and Trigger, so a sample gets the packages of one.
    private static final String DATAFRAME_IMPORTS = imports("", ".streaming", ".udf", ".columns.type");
    private static final String DATASTREAM_IMPORTS = imports(
            ".stream",
            ".stream.function",
            ".stream.source",
            ".stream.state",
            ".stream.time",
            ".stream.tuple",
            ".stream.watermark",
            ".stream.window",
            ".connector.files.datastream",
            ".connector.kafka.datastream");

    private JavaSamples() {}

    /** In one call, since the compiler takes longer to start than to compile them all. */
    static void compile(List<Sample> samples) throws IOException {
        StringWriter messages = new StringWriter();
        List<String> options = List.of("-proc:full", "-Xlint:-options", "-d", CLASSES.toString());
        List<JavaFileObject> sources = samples.stream().map(JavaSamples::source).toList();
        boolean compiled = ToolProvider.getSystemJavaCompiler()
                .getTask(messages, null, null, options, null, sources)
                .call();
        assertThat(compiled).withFailMessage("%s", messages).isTrue();
    }

    /** Lists the connectors among them for {@code ServiceLoader}. */
    static void registerConnectors(List<Sample> samples) throws IOException {
        Files.write(
                Files.createDirectories(CLASSES.resolve("META-INF/services")).resolve(TableProvider.class.getName()),
                samples.stream()
                        .filter(sample -> sample.code().contains("implements TableProvider"))
                        .map(JavaSamples::className)
                        .toList());
    }

    static void run(Sample sample, Session session) throws ReflectiveOperationException {
        Class<?> compiled = Class.forName(className(sample));
        if (!isFile(sample)) {
            compiled.getField("session").set(null, session);
        }
        for (Method method : compiled.getMethods()) {
            if (method.getName().equals("main")) {
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
            }
        }
    }

    private static JavaFileObject source(Sample sample) {
        URI name = URI.create("sample:/" + className(sample).replace('.', '/') + ".java");
        return new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public String getCharContent(boolean ignoreEncodingErrors) {
                return isFile(sample) ? sample.code() : wrapped(sample);
            }
        };
    }

    private static String wrapped(Sample sample) {
        String code = sample.code();
        String own = IMPORT.matcher(code).results().map(line -> line.group()).collect(Collectors.joining());
        String usual = code.matches("(?s).*\\benv\\b.*") ? DATASTREAM_IMPORTS : DATAFRAME_IMPORTS;
        return """
            %s import static dev.mullion.functions.*; import static org.junit.jupiter.api.Assertions.*;
            import java.time.*; import java.util.*; import dev.mullion.Session; import dev.mullion.DataFrame;
            import dev.mullion.stream.StreamExecutionEnvironment;
            public class %s {
                public static Session session;
                static StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
                public static void main(String[] arguments) throws Exception { %s }
            }""".formatted(
                        own + usual, className(sample), IMPORT.matcher(code).replaceAll(""));
    }

    private static boolean isFile(Sample sample) {
        return CLASS.matcher(sample.code()).find();
    }

    private static String className(Sample sample) {
        if (!isFile(sample)) {
            return sample.place().replaceAll("\\W", "_");
        }
        return Stream.of(PACKAGE, CLASS)
                .flatMap(pattern -> pattern.matcher(sample.code()).results().limit(1))
                .map(found -> found.group(1))
                .collect(Collectors.joining("."));
    }

    private static String imports(String... packages) {
        return Stream.of(packages)
                .map(name -> "import dev.mullion" + name + ".*;")
                .collect(Collectors.joining());
    }
}
