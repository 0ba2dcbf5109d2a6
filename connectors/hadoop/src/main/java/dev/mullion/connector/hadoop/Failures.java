package dev.mullion.connector.hadoop;

import dev.mullion.columns.error.MullionException;
import dev.mullion.connector.files.location.RemoteStore;
import dev.mullion.planner.catalog.Secrets;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.s3a.UnknownStoreException;
import org.apache.hadoop.fs.s3a.auth.NoAuthWithAWSException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/** Words what Hadoop throws. The originals are not kept as causes, since a server's answer may quote a key. */
final class Failures {
    private static final int LONGEST_REASON = 300;

    private final String root;
    private final Map<String, String> settings;

    Failures(String root, Map<String, String> settings) {
        this.root = root;
        this.settings = settings;
    }

    /** Returns what concerns one name, and throws all else. */
    IOException translate(String path, Exception thrown) {
        String place = root + path;
        Exception failure = thrown instanceof RemoteException remote ? remote.unwrapRemoteException() : thrown;
        return switch (failure) {
            case MullionException worded -> throw worded;
            case CancellationException stopped -> throw stopped;
            case FileNotFoundException missing -> new NoSuchFileException(place);
            case EOFException end -> isS3() || !isOfConnection(end) ? new EOFException() : rethrow(place, failure);
            case PathIsNotEmptyDirectoryException filled -> new DirectoryNotEmptyException(place);
            case org.apache.hadoop.fs.FileAlreadyExistsException taken -> new FileAlreadyExistsException(place);
            case ParentNotDirectoryException blocked -> new NoSuchFileException(place);
            // This is how users other than the superuser are told that a file is in the way.
            case AccessControlException denied
            when String.valueOf(denied.getMessage()).contains("is not a directory") -> new NoSuchFileException(place);
            default -> rethrow(place, failure);
        };
    }

    private IOException rethrow(String place, Exception failure) {
        List<Throwable> causes = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        if (has(causes, UnknownStoreException.class)) {
            throw RemoteStore.FAILED.sub("NO_SUCH_BUCKET").error("The bucket %s does not exist at %s.", root, server());
        }
        if (has(causes, NoAuthWithAWSException.class)) {
            throw RemoteStore.FAILED
                    .sub("NO_CREDENTIALS")
                    .error("There are no keys for %s.", root)
                    .hint("Set spark.hadoop.fs.s3a.access.key and spark.hadoop.fs.s3a.secret.key.");
        }
        if (has(causes, AccessDeniedException.class) && isS3()) {
            throw RemoteStore.DENIED
                    .error("%s denies access to %s%s.", server(), place, codeOf(causes))
                    .hint("Check spark.hadoop.fs.s3a.access.key and .secret.key, and what those keys may do.");
        }
        if (has(causes, AccessControlException.class)) {
            throw RemoteStore.DENIED.error("HDFS denies access to %s: %s.", place, reason(failure));
        }
        String absence = has(causes, UnknownHostException.class)
                ? "its name is unknown"
                : has(causes, SocketTimeoutException.class)
                        ? "it does not answer"
                        : has(causes, ConnectException.class) || has(causes, NoRouteToHostException.class)
                                ? "it takes no connection"
                                : null;
        if (absence != null) {
            throw RemoteStore.FAILED.sub("UNREACHABLE").error("Cannot reach %s: %s.", server(), absence);
        }
        if (has(causes, InterruptedException.class)
                || has(causes, ClosedByInterruptException.class)
                || failure.getClass() == InterruptedIOException.class) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for " + place);
        }
        throw RemoteStore.FAILED
                .sub("REQUEST_FAILED")
                .error("A request for %s failed: %s.", place, reason(causes.getLast()));
    }

    /** A NameNode that hangs up is reported with the class that means the end of a file. */
    private static boolean isOfConnection(EOFException end) {
        return end.getCause() != null;
    }

    private boolean isS3() {
        return root.startsWith("s3a:");
    }

    private String server() {
        if (!isS3()) {
            return root.equals("hdfs://") ? settings.getOrDefault("fs.defaultFS", "HDFS") : root;
        }
        String own = settings.get("fs.s3a.bucket." + root.substring("s3a://".length()) + ".endpoint");
        return hidingSecrets(own == null ? settings.getOrDefault("fs.s3a.endpoint", "Amazon S3") : own);
    }

    /** The answer to a HEAD has no body, and so no code that would tell wrong keys from a closed path. */
    private static String codeOf(List<Throwable> causes) {
        return causes.stream()
                .flatMap(cause -> cause instanceof AwsServiceException answer && answer.awsErrorDetails() != null
                        ? Stream.ofNullable(answer.awsErrorDetails().errorCode())
                        : Stream.empty())
                .filter(code -> code.matches("[A-Za-z]+"))
                .map(code -> " (" + code + ")")
                .findFirst()
                .orElse("");
    }

    private String reason(Throwable failure) {
        String line = hidingSecrets(Objects.toString(failure.getMessage(), ""))
                .lines()
                .findFirst()
                .orElse(failure.getClass().getSimpleName());
        return line.substring(0, Math.min(line.length(), LONGEST_REASON)).replaceFirst("[.\\s]+$", "");
    }

    private String hidingSecrets(String text) {
        String hidden = text;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String value = setting.getValue().strip();
            boolean namesClasses = setting.getKey().endsWith(".provider");
            if (value.length() > 2 && !namesClasses && Secrets.isSecret(setting.getKey(), value)) {
                hidden = hidden.replace(value, "(hidden)");
            }
        }
        return hidden;
    }

    private static boolean has(List<Throwable> causes, Class<?> kind) {
        return causes.stream().anyMatch(kind::isInstance);
    }
}
