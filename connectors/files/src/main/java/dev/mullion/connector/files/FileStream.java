package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.location.Location;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.MarkSections;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.ReadableTable;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.formats.ReadErrors;
import dev.mullion.planner.catalog.TableSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The files of a path for {@code readStream}: each trigger reads new ones as a batch query would, oldest first. */
final class FileStream implements TriggerTable {
    private static final String INFERENCE = "spark.sql.streaming.schemaInference";

    /** Opens some files as a table. */
    interface Opener {
        ReadableTable open(TableSpec spec, List<DataFile> files);
    }

    private final Opener opener;
    private final TableSpec spec;
    private final StructType schema;
    private final Location path;
    private final long maxFiles;
    private final long maxBytes;
    private final boolean latestFirst;

    FileStream(TableSpec given, Settings settings, Opener opener) {
        String format = Objects.requireNonNull(given.format());
        this.opener = opener;
        TriggerOptions options = new TriggerOptions(format, given.options());
        maxFiles = options.number("maxFilesPerTrigger", 1, Integer.MAX_VALUE).orElse(Long.MAX_VALUE);
        maxBytes = options.number("maxBytesPerTrigger", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE);
        if (maxFiles != Long.MAX_VALUE && maxBytes != Long.MAX_VALUE) {
            throw Condition.UNSUPPORTED_FEATURE.error("Give maxFilesPerTrigger or maxBytesPerTrigger, not both.");
        }
        options.refuseUnless("cleanSource", "off");
        options.refuseUnless("fileNameOnly", "false");
        options.refuseUnless("maxFileAge", "");
        latestFirst = options.flag("latestFirst", false);
        path = Location.of(options.others().getOrDefault("path", ""), settings);
        if (path.text().isEmpty()) {
            throw options.missing("path");
        }
        if (given.schema() == null
                && !format.equals("text")
                && !Boolean.parseBoolean(settings.values().get(INFERENCE))) {
            throw Condition.UNABLE_TO_INFER_SCHEMA
                    .error("A stream of files needs a schema.")
                    .hint("Call schema(...), or set " + INFERENCE + " to infer it from the files that are there.");
        }
        List<DataFile> present = Glob.isPattern(path.text()) ? Listing.orNone(path) : Listing.of(path);
        ReadableTable found = opener.open(
                new TableSpec(format, options.others(), given.schema(), given.partitionColumns()),
                present.stream().filter(file -> file.size() > 0).toList());
        schema = found.schema();
        Map<String, String> settled = new HashMap<>(options.others());
        settled.putAll(found.inferredOptions());
        spec = new TableSpec(format, settled, schema, given.partitionColumns());
    }

    @Override
    public String description() {
        return spec.format() + " " + path;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public TriggerSource open(List<Integer> fields, Clock clock) {
        return new Source(fields);
    }

    private final class Source implements TriggerSource {
        private static final String COUNT = "files";
        private static final String READ = "read:";
        private static final String LAST = "last:";

        private final List<Integer> fields;
        private final NewFiles folder = new NewFiles(path);
        private final Deque<DataFile> unread = new ArrayDeque<>();
        /** The sizes of the last input's files, in the order of reading. */
        private Map<String, Long> last = new LinkedHashMap<>();

        private boolean isFrozen;
        private long filesRead;

        Source(List<Integer> fields) {
            this.fields = fields;
        }

        @Override
        public Optional<Input> next(boolean limited) throws InterruptedException {
            if (!isFrozen && (unread.isEmpty() || latestFirst)) {
                look();
            }
            List<DataFile> files = new ArrayList<>();
            long bytes = 0;
            while (!unread.isEmpty()) {
                bytes += unread.getFirst().size();
                if (limited && !files.isEmpty() && (files.size() == maxFiles || bytes > maxBytes)) {
                    break;
                }
                files.add(unread.removeFirst());
            }
            filesRead += files.size();
            last = NewFiles.sizesOf(files, path);
            return input(files);
        }

        @Override
        public Optional<Input> again() {
            Map<String, DataFile> present = folder.present();
            List<DataFile> files = new ArrayList<>();
            last.forEach((name, size) -> {
                DataFile file = present.get(name);
                if (file == null || file.size() != size) {
                    throw ReadErrors.FAILED_READ_FILE
                            .sub("FILE_NOT_EXIST")
                            .error("%s is gone or has changed, and the trigger that read it must be run again.", name)
                            .hint("Put it back as it was.");
                }
                files.add(file);
            });
            return input(files);
        }

        private Optional<Input> input(List<DataFile> files) {
            if (files.isEmpty()) {
                return Optional.empty();
            }
            List<Piece> pieces = pieces(files);
            return Optional.of(new Input(output -> output.read(pieces), String.valueOf(filesRead)));
        }

        /** Partition columns come last in a table, wherever the stream's schema has them. */
        private List<Piece> pieces(List<DataFile> files) {
            ReadableTable table = opener.open(spec, files);
            List<String> wanted = schema.names();
            List<String> found = table.schema().names();
            return table.pieces(
                    fields.stream()
                            .map(field -> found.indexOf(wanted.get(field)))
                            .toList(),
                    List.of());
        }

        /** It lists the files that were read and are still there, so it grows with the folder and not with its history. */
        @Override
        public Map<String, Long> position() {
            Map<String, Long> sizes = folder.found();
            unread.forEach(file -> sizes.remove(path.nameOf(file.path())));
            last.keySet().forEach(sizes::remove);
            Map<String, Long> position = new LinkedHashMap<>(Map.of(COUNT, filesRead));
            MarkSections.put(position, READ, sizes);
            MarkSections.put(position, LAST, last);
            return position;
        }

        @Override
        public void seek(Map<String, Long> position) {
            filesRead = position.getOrDefault(COUNT, 0L);
            last = MarkSections.get(position, LAST);
            folder.skip(MarkSections.get(position, READ));
            folder.skip(last);
        }

        @Override
        public void endAtAvailable() throws InterruptedException {
            do {
                look();
            } while (folder.isWaiting());
            isFrozen = true;
        }

        @Override
        public boolean hasMoreComing() {
            return folder.isWaiting();
        }

        private void look() throws InterruptedException {
            folder.take().stream()
                    .sorted(Comparator.comparingLong(file -> file.modified().toEpochMilli()))
                    .forEachOrdered(latestFirst ? unread::addFirst : unread::addLast);
        }
    }
}
