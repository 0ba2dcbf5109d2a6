package dev.mullion.connector.files.commit;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.RemotePath;
import dev.mullion.connector.files.location.Requests;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a commit removes from a folder and moves into place. The write has happened from the moment that this is stored,
 * and its steps can be repeated until they are all done. All paths are absolute and normalized.
 *
 * @param removed files, and folders after their contents
 * @param added each staged file, and where it goes
 */
public record Journal(Path folder, List<Path> removed, Map<Path, Path> added) {
    public static final String FILE = ".mullion.journal";
    public static final String SUCCESS = "_SUCCESS";

    private static final String FIRST_LINE = "mullion-journal 1";

    /** Commits. The caller holds the {@link TableLock}, and the staged files are on the disk in {@code staging}. */
    public void commit(Path staging) throws IOException {
        // The marker is made ahead, so that the steps need no room on a disk that may be full.
        Path marker = RemotePath.isRemote(folder) ? null : Files.createFile(staging.resolve(SUCCESS));
        store(staging);
        try {
            Disk.attempt(folder, () -> apply(marker));
        } catch (MullionException failure) {
            throw failure.hint("The write counts all the same: whoever next opens the table completes it.");
        }
    }

    /** The first half of a commit, after which anyone can do the second. */
    void store(Path staging) throws IOException {
        Path draft = draftIn(staging);
        List<Path> made = new ArrayList<>();
        try {
            prepare(made);
            TableLock.check(folder).run();
            Files.move(draft, folder.resolve(FILE), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            for (Path path : made.reversed()) {
                Disk.removeUnlessFilled(path);
            }
            throw e;
        }
        Disk.sync(folder);
    }

    private Path draftIn(Path staging) throws IOException {
        StringBuilder text = new StringBuilder(FIRST_LINE + "\n");
        removed.forEach(path -> text.append("remove ").append(encode(path)).append('\n'));
        added.forEach((from, to) -> text.append("move ")
                .append(encode(from))
                .append(' ')
                .append(encode(to))
                .append('\n'));
        Path draft = staging.resolve("journal");
        OutputFile.writeText(draft, text.toString());

        Disk.sync(staging);
        return draft;
    }

    static boolean isPending(Path folder) {
        return Files.exists(folder.resolve(FILE));
    }

    static void complete(Path folder) throws IOException {
        if (isPending(folder)) {
            read(folder.toRealPath()).apply(null);
        }
    }

    /** Meets what could stop the steps, such as a name that is too long, while the table is still untouched. */
    private void prepare(List<Path> made) throws IOException {
        Requests.forEach(folder, added.keySet(), staged -> {
            if (!Files.exists(staged)) {
                throw new NoSuchFileException(staged.toString());
            }
        });
        if (RemotePath.isInObjectStore(folder)) {
            return;
        }
        for (Path changed : changedFolders()) {
            requireInside(changed);
            if (!Files.isDirectory(changed)) {
                made.add(Files.createDirectory(changed));
            }
            if (!Files.isWritable(changed)) {
                throw new AccessDeniedException(changed.toString());
            }
        }
    }

    /** A remote move may be a long copy that fails, so there no old file goes before all the new ones are in place. */
    private void apply(@Nullable Path marker) throws IOException {
        Disk.Action check = TableLock.check(folder);
        Path success = folder.resolve(SUCCESS);
        if (folder instanceof RemotePath remote) {
            new RemoteLock(remote).newVersion();
            Files.deleteIfExists(success);
            moveAdded(check);
            Disk.removeAll(folder, removed, check);
        } else {
            Files.deleteIfExists(success);
            Disk.removeAll(folder, removed, check);
            moveAdded(check);
        }
        if (marker == null) {
            new OutputFile(success).stream().close();
        } else {
            Files.move(marker, success, StandardCopyOption.ATOMIC_MOVE);
        }
        for (Path changed : changedFolders()) {
            Disk.sync(changed);
        }
        check.run();
        Files.delete(folder.resolve(FILE));
        Disk.sync(folder);
    }

    private void moveAdded(Disk.Action check) throws IOException {
        Requests.forEach(folder, added.entrySet(), move -> {
            if (Files.exists(move.getKey())) {
                Disk.makeRoom(requireNonNull(move.getValue().getParent()));
                check.run();
                Files.move(move.getKey(), move.getValue(), StandardCopyOption.REPLACE_EXISTING);
            }
        });
    }

    /** The folders on the way to each removed or added file, each before those inside it. */
    private Set<Path> changedFolders() {
        Set<Path> folders = new TreeSet<>(Set.of(folder));
        Stream.concat(removed.stream(), added.values().stream()).forEach(path -> addParents(path, folders));
        return folders;
    }

    private static void addParents(Path path, Set<Path> folders) {
        Path parent = path.getParent();
        while (parent != null && folders.add(parent)) {
            parent = parent.getParent();
        }
    }

    private void requireInside(Path changed) throws IOException {
        if (!changed.startsWith(folder) || (!RemotePath.isRemote(changed) && Files.isSymbolicLink(changed))) {
            throw new IOException(changed + " is a link, or lies outside the table's folder");
        }
    }

    /** A journal may have come with someone else's data, so it gets no say over anything outside its folder. */
    private static Journal read(Path folder) throws IOException {
        JournalFile text = new JournalFile(folder.resolve(FILE));
        List<List<String>> lines = text.lines();
        if (lines.isEmpty() || !String.join(" ", lines.getFirst()).equals(FIRST_LINE)) {
            throw new IOException(FILE + " is damaged, or from a later version of Mullion");
        }
        Journal journal = new Journal(folder, new ArrayList<>(), new LinkedHashMap<>());
        for (List<String> words : lines.subList(1, lines.size())) {
            if (words.size() == 2 && words.getFirst().equals("remove")) {
                journal.removed.add(text.path(folder, words.get(1)));
            } else if (words.size() == 3 && words.getFirst().equals("move")) {
                journal.added.put(text.path(folder, words.get(1)), text.path(folder, words.get(2)));
            } else {
                throw text.damaged("a line is no step");
            }
        }
        Set<Path> touched = journal.changedFolders();
        journal.added.keySet().forEach(staged -> addParents(staged, touched));
        for (Path changed : touched) {
            journal.requireInside(changed);
        }
        // The old files must not go unless all the new ones are there.
        Requests.forEach(folder, journal.added.entrySet(), move -> {
            if (!Files.exists(move.getKey()) && !Files.exists(move.getValue())) {
                throw text.damaged("a new file is neither at " + move.getKey() + " nor at " + move.getValue());
            }
        });
        return journal;
    }

    private String encode(Path path) {
        return JournalFile.word(folder.relativize(path));
    }
}
