package dev.mullion.connector.hive.metastore;

import static java.util.Objects.requireNonNullElse;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TBase;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** One Thrift connection, which is opened when it is needed and which threads take turns on. */
final class Connection implements AutoCloseable {
    private static final Condition UNREACHABLE = new Condition("HIVE_METASTORE_UNREACHABLE", "08001");
    private static final Condition LOST = new Condition("HIVE_METASTORE_CONNECTION_LOST", "08006");
    private static final Condition REFUSED = new Condition("HIVE_METASTORE_ERROR", "58000");

    interface Question<T> {
        T askOf(Client client) throws TException;
    }

    interface Change {
        void applyTo(Client client) throws TException;
    }

    private record Link(Endpoints.Address address, TSocket socket, Client client) {}

    private final Endpoints endpoints;
    private @Nullable Link link;

    Connection(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    /** Asks once more on a new connection if the old one has been closed, as after a restart of the server. */
    synchronized <T> T ask(Question<T> question) {
        boolean wasOpen = link != null;
        Link used = open();
        try {
            return question.askOf(used.client);
        } catch (TException e) {
            MullionException error = failure(used, e);
            if (wasOpen && e instanceof TTransportException && !(e.getCause() instanceof SocketTimeoutException)) {
                return ask(question);
            }
            throw error;
        }
    }

    /** Empty if the server has no such object. */
    <T> Optional<T> find(Question<T> question) {
        return ask(client -> {
            try {
                return Optional.of(question.askOf(client));
            } catch (NoSuchObjectException absent) {
                return Optional.empty();
            }
        });
    }

    /** Never sent twice, since the server may have made a change whose answer was lost. */
    synchronized void change(Change change) {
        Link used = open();
        try {
            change.applyTo(used.client);
        } catch (TException e) {
            MullionException error = failure(used, e);
            throw link == null ? error.hint("The change may have been made all the same.") : error;
        }
    }

    @Override
    public synchronized void close() {
        if (link != null) {
            link.socket.close();
            link = null;
        }
    }

    /** The errors that the server declares are messages like any other. After the rest, the stream's position is unknown. */
    private MullionException failure(Link used, TException e) {
        if (e instanceof TBase) {
            return REFUSED.error("The Hive Metastore at %s refused: %s", used.address, reasonOf(e))
                    .causedBy(e);
        }
        close();
        if (e instanceof TApplicationException answer && answer.getType() == TApplicationException.UNKNOWN_METHOD) {
            return REFUSED.error("The Hive Metastore at %s lacks a call of version 2.3: %s", used.address, reasonOf(e))
                    .causedBy(e);
        }
        return LOST.error("The Hive Metastore at %s gave no answer: %s", used.address, reasonOf(e))
                .causedBy(e);
    }

    private Link open() {
        if (link != null) {
            return link;
        }
        List<String> failures = new ArrayList<>();
        for (Endpoints.Address address : endpoints.addresses()) {
            try {
                link = connect(address);
                return link;
            } catch (TException e) {
                failures.add(address + " (" + reasonOf(e) + ")");
            }
        }
        throw UNREACHABLE
                .error("No Hive Metastore answers at %s.", String.join(" or ", failures))
                .hint("Check hive.metastore.uris, and that the server asks for neither Kerberos nor TLS.");
    }

    private Link connect(Endpoints.Address address) throws TException {
        TSocket socket = new TSocket(new TConfiguration(), address.host(), address.port(), endpoints.connectMillis());
        try {
            socket.open();
            Client client = new Client(new TBinaryProtocol(socket, /* strictRead= */ true, /* strictWrite= */ true));
            // The server then makes folders as this user. Its answer also shows early that it is a metastore.
            client.set_ugi(user(), List.of());
            socket.setSocketTimeout(endpoints.answerMillis());
            return new Link(address, socket, client);
        } catch (TException e) {
            socket.close();
            throw e;
        }
    }

    /** Hadoop's rule for a cluster without Kerberos. */
    static String user() {
        return requireNonNullElse(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name"));
    }

    /** A server's message may go on with its stack trace. */
    private static String reasonOf(TException e) {
        Throwable origin = requireNonNullElse(e.getCause(), e);
        String message = origin instanceof UnknownHostException ? "the host is unknown" : origin.getMessage();
        return requireNonNullElse(message, origin.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse("");
    }
}
