package dev.mullion.connector.hive;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;

/** Hive's own metastore on Derby in memory. Its Thrift server cannot bind to loopback only, so this one stands in front. */
final class TestMetastore {
    private static TestMetastore shared;

    private final IHMSHandler handler;
    private final ThriftHiveMetastore.Processor<IHMSHandler> processor;
    private final ServerSocket listener = new ServerSocket();
    private final List<Socket> connections = new CopyOnWriteArrayList<>();

    private TestMetastore(Path folder) throws IOException, MetaException {
        System.setProperty(
                "derby.stream.error.file", folder.resolve("derby.log").toString());
        HiveConf conf = new HiveConf();
        conf.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
        conf.set("datanucleus.connectionPoolingType", "dbcp");
        conf.set("datanucleus.schema.autoCreateAll", "true");
        conf.set("hive.metastore.schema.verification", "false");
        conf.set(
                "hive.metastore.warehouse.dir",
                folder.resolve("warehouse").toUri().toString());
        conf.set("hive.hmshandler.retry.attempts", "1");
        // Less than the tests' largest table has, so that a request for all its partitions at once would be refused.
        conf.set("hive.metastore.limit.partition.request", "300");
        handler = HiveMetaStore.newRetryingHMSHandler(new HiveMetaStore.HMSHandler("test", conf, false), conf);
        processor = new ThriftHiveMetastore.Processor<>(handler);
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Thread.ofPlatform().daemon().start(this::accept);
    }

    /** It takes seconds to start, so all tests share one, which ends with their process. */
    static synchronized TestMetastore get() throws IOException, MetaException {
        if (shared == null) {
            shared = new TestMetastore(
                    Files.createTempDirectory(Path.of("target").toAbsolutePath(), "metastore"));
        }
        return shared;
    }

    /** Serves other programs until standard input ends. */
    public static void main(String[] arguments) throws IOException, MetaException {
        System.out.println(get().uri());
        System.in.readAllBytes();
    }

    String uri() {
        return "thrift://127.0.0.1:" + listener.getLocalPort();
    }

    /** The calls that Hive and Spark make. */
    ThriftHiveMetastore.Iface hive() {
        return handler;
    }

    /** What clients see of a restart. */
    void closeConnections() throws IOException {
        for (Socket connection : connections) {
            connection.close();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket connection = listener.accept();
                connections.add(connection);
                Thread.ofPlatform().daemon().start(() -> serve(connection));
            }
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private void serve(Socket connection) {
        try (TSocket transport = new TSocket(connection)) {
            TBinaryProtocol protocol = new TBinaryProtocol(transport);

            while (true) {
                processor.process(protocol, protocol);
            }
        } catch (TException closed) {
            connections.remove(connection);
        } finally {
            HiveMetaStore.HMSHandler.removeRawStore();
        }
    }
}
