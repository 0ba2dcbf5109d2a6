package dev.mullion.connector.files.location;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import java.io.Serializable;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path or a pattern as it was written, with all that it takes to mean the same in another process.
 *
 * @param workingFolder that of the process where it was written
 * @param access what opens remote paths; null if they are only to be compared and shown
 */
public record Location(
        String text, String workingFolder, @Nullable Access access) implements Serializable {
    public static final Condition NOT_FOUND = new Condition("PATH_NOT_FOUND", "42K03");

    /** One letter is a drive of Windows. One slash is enough, since that is all a local path keeps of two. */
    private static final Pattern SCHEME = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*)|(?=/))(.*)");

    private static final String WORKING_FOLDER = Path.of("").toAbsolutePath().toString();

    public static Location of(String text, Settings settings) {
        return named(text).under(settings);
    }

    /** A location that opens nothing remote until it is put {@link #under} settings. */
    public static Location named(String text) {
        return new Location(text, WORKING_FOLDER, null);
    }

    public static Location of(Path path) {
        return new Location(
                path.toString(),
                WORKING_FOLDER,
                path instanceof RemotePath remote ? remote.getFileSystem().access() : null);
    }

    /** With these settings, unless it has some. */
    public Location under(Settings settings) {
        return access == null && RemotePath.isRemote(path())
                ? new Location(text, workingFolder, Access.of(settings, text.substring(0, text.indexOf(':'))))
                : this;
    }

    /** Another path in the same store, or on this machine. */
    public Location at(String other) {
        return new Location(other, workingFolder, access);
    }

    /** The text taken as it is, never as a pattern. It stays relative where it was written, for the sake of messages. */
    public Path path() {
        Matcher parts = SCHEME.matcher(text);
        if (!parts.matches()) {
            return workingFolder.equals(WORKING_FOLDER)
                    ? local(text)
                    : Path.of(workingFolder).resolve(local(text));
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        if (scheme.equals("file")) {
            return local(text.replaceFirst("^[^:]*:/+", "/"));
        }
        return RemoteFileSystem.of(scheme, Objects.requireNonNullElse(parts.group(2), ""), access)
                .getPath("/" + parts.group(3));
    }

    /** What a file that was found here is called in every process. Checkpoints hold such names. */
    public String nameOf(Path file) {
        boolean wasResolved = !workingFolder.equals(WORKING_FOLDER)
                && !SCHEME.matcher(text).matches()
                && !local(text).isAbsolute();
        int skipped = wasResolved ? Path.of(workingFolder).getNameCount() : 0;
        return (wasResolved ? file.subpath(skipped, file.getNameCount()) : file).toString();
    }

    @Override
    public String toString() {
        return text;
    }

    private static Path local(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw NOT_FOUND.error("The path %s is not valid: %s.", text, e.getReason());
        }
    }
}
