package dev.mullion.flink.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.engine.plugin.Plugins;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.util.FileUtils;

/** The jars to upload with a job, in a temporary folder: the class paths of its classes, without Flink. */
final class JobJars implements AutoCloseable {
    private static final int CLASS_CONSTANT = 7;

    /** Flink's server takes 128 parts in one upload, of which the job itself needs some. */
    private static final int MOST_JARS = 120;

    private final Path folder = Files.createTempDirectory("mullion-jars");
    private final List<Path> paths = new ArrayList<>();

    private JobJars() throws IOException {}

    static JobJars of(Set<Path> classPath, Map<String, byte[]> unfiled) throws IOException {
        JobJars jars = new JobJars();
        try {
            for (Path entry : classPath) {
                if (Files.isDirectory(entry)) {
                    jars.addFolder(entry);
                } else if (isNeeded(entry)) {
                    // Uploads are told apart by their names.
                    jars.paths.add(Files.createSymbolicLink(jars.nextPath(entry), entry));
                }
            }
            jars.mergeSurplus();
            jars.addUnfiled(unfiled);
            return jars;
        } catch (IOException | RuntimeException failure) {
            jars.close();
            throw failure;
        }
    }

    static String fileOf(Class<?> type) {
        return type.getName().replace('.', '/') + ".class";
    }

    List<Path> paths() {
        return paths;
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
    }

    /** The jar or folder of this module. */
    static Path runner() {
        return pathOf(JobJars.class.getProtectionDomain().getCodeSource().getLocation());
    }

    private static Path pathOf(URL file) {
        return Path.of(URI.create(file.toString()));
    }

    static Set<Path> classPath(Set<ClassLoader> loaders) {
        Set<Path> entries = new LinkedHashSet<>();
        for (ClassLoader loader : loaders) {
            if (loader instanceof URLClassLoader listed) {
                Stream.of(listed.getURLs())
                        .filter(url -> url.getProtocol().equals("file"))
                        .forEach(url -> entries.add(pathOf(url)));
            }
        }
        // Flink's own libraries are on the cluster, and its plugin holds nothing else but the runner.
        if (JobJars.class.getClassLoader() instanceof URLClassLoader plugin
                && Plugins.loaders().contains(plugin)) {
            Stream.of(plugin.getURLs())
                    .map(JobJars::pathOf)
                    .filter(jar -> !jar.equals(runner()))
                    .forEach(entries::remove);
        }
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .forEach(entry -> entries.add(Path.of(entry).toAbsolutePath().normalize()));
        entries.removeIf(Files::notExists);
        return entries;
    }

    /** Flink's jars are not, unless the program is packed with them. */
    private static boolean isNeeded(Path jar) throws IOException {
        try (ZipFile file = new ZipFile(jar.toFile())) {
            return file.getEntry("org/apache/flink/") == null || file.getEntry(fileOf(JobJars.class)) != null;
        }
    }

    private void addFolder(Path classes) throws IOException {
        try (ZipOutputStream jar = newJar(classes);
                Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = classes.relativize(file).toString().replace(File.separatorChar, '/');
                // A class path often has the working folder, whose data and secrets must stay here.
                if (name.endsWith(".class") || !Path.of("").toAbsolutePath().startsWith(classes)) {
                    jar.putNextEntry(new ZipEntry(name));
                    Files.copy(file, jar);
                }
            }
        }
    }

    /** The files of the classes that were compiled in memory, as those of a source file are, and of all such that they name. */
    static Map<String, byte[]> unfiled(Set<Class<?>> classes) {
        Map<String, byte[]> files = new TreeMap<>();
        try {
            for (Class<?> type : classes) {
                ClassLoader loader = type.getClassLoader();
                if (loader != ClassLoader.getSystemClassLoader() && !(loader instanceof URLClassLoader)) {
                    collect(fileOf(type), loader, files);
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return files;
    }

    private void addUnfiled(Map<String, byte[]> files) throws IOException {
        if (!files.isEmpty()) {
            try (ZipOutputStream jar = newJar(Path.of("program"))) {
                for (Map.Entry<String, byte[]> file : files.entrySet()) {
                    jar.putNextEntry(new ZipEntry(file.getKey()));
                    jar.write(file.getValue());
                }
            }
        }
    }

    private static void collect(String name, ClassLoader loader, Map<String, byte[]> files) throws IOException {
        URL url = files.containsKey(name) ? null : loader.getResource(name);
        if (url == null || Set.of("file", "jar", "jrt").contains(url.getProtocol())) {
            return;
        }
        byte[] bytes;
        try (InputStream in = url.openStream()) {
            bytes = in.readAllBytes();
        }
        files.put(name, bytes);
        ClassReader reader = new ClassReader(bytes);
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int start = reader.getItem(item);
            if (start > 0 && bytes[start - 1] == CLASS_CONSTANT) {
                collect(reader.readUTF8(start, buffer) + ".class", loader, files);
            }
        }
    }

    /** Makes one jar of the last ones. As on a class path, the first file of a name wins, and lists of services add up. */
    private void mergeSurplus() throws IOException {
        if (paths.size() <= MOST_JARS) {
            return;
        }
        List<Path> surplus = List.copyOf(paths.subList(MOST_JARS, paths.size()));
        Map<String, String> services = new TreeMap<>();
        // One jar's manifest would be wrong for the rest, and without any, their signatures are not checked.
        Set<String> seen = new HashSet<>(Set.of(JarFile.MANIFEST_NAME));
        try (ZipOutputStream merged = newJar(Path.of("merged"))) {
            for (Path path : surplus) {
                try (ZipFile jar = new ZipFile(path.toFile())) {
                    for (ZipEntry entry : Collections.list(jar.entries())) {
                        if (entry.getName().matches("META-INF/services/.+")) {
                            String listed = new String(jar.getInputStream(entry).readAllBytes(), UTF_8);
                            services.merge(entry.getName(), listed + "\n", String::concat);
                        } else if (seen.add(entry.getName())) {
                            merged.putNextEntry(new ZipEntry(entry.getName()));
                            jar.getInputStream(entry).transferTo(merged);
                        }
                    }
                }
            }
            for (Map.Entry<String, String> service : services.entrySet()) {
                merged.putNextEntry(new ZipEntry(service.getKey()));
                merged.write(service.getValue().getBytes(UTF_8));
            }
        }
        paths.removeAll(surplus);
    }

    private ZipOutputStream newJar(Path source) throws IOException {
        paths.add(nextPath(source));
        ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(paths.getLast())));
        jar.setLevel(Deflater.BEST_SPEED);
        return jar;
    }

    private Path nextPath(Path source) {
        String name = String.valueOf(source.getFileName()).replaceAll("\\.jar$|[^\\w.-]", "");
        return folder.resolve(paths.size() + "-" + name + ".jar");
    }
}
