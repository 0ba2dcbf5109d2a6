package dev.mullion.connector.hadoop;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStore;
import org.jclouds.blobstore.BlobStoreContext;
import org.jclouds.blobstore.TransientApiMetadata;

/** An HDFS and an S3 server on loopback. Each starts on first use, and ends with the process. */
final class Servers {
    static final String BUCKET = "lake";
    static final String ACCESS_KEY = "reader-and-writer";
    static final String SECRET_KEY = "open/sesame+0123456789";

    private static final Socket TAKEN = new Socket();

    private static MiniDFSCluster hdfs;
    private static S3Proxy s3;
    private static BlobStore objects;

    private Servers() {}

    /** Prints the address of HDFS, or that of S3 with its keys, and serves other programs until standard input ends. */
    public static void main(String[] arguments) throws Exception {
        System.out.println(
                arguments[0].equals("HDFS")
                        ? hdfsRoot()
                        : String.join(" ", s3Settings().get("spark.hadoop.fs.s3a.endpoint"), ACCESS_KEY, SECRET_KEY));
        System.in.readAllBytes();
        System.exit(0);
    }

    static synchronized MiniDFSCluster hdfs() throws IOException {
        if (hdfs == null) {
            Configuration configuration = new Configuration();
            configuration.set("dfs.datanode.hostname", "127.0.0.1");
            configuration.set("dfs.blocksize", "1m");
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "hdfs");
            hdfs = new MiniDFSCluster.Builder(
                            configuration, folder.toAbsolutePath().toFile())
                    .build();
            hdfs.waitActive();
        }
        return hdfs;
    }

    static String hdfsRoot() throws IOException {
        return "hdfs://127.0.0.1:" + hdfs().getNameNodePort();
    }

    /** A port that stays taken, and at which nothing listens. */
    static synchronized int closedPort() throws IOException {
        if (!TAKEN.isBound()) {
            TAKEN.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        }
        return TAKEN.getLocalPort();
    }

    /** What the S3 server holds. */
    static synchronized BlobStore objects() throws Exception {
        if (s3 == null) {
            objects = ContextBuilder.newBuilder(new TransientApiMetadata())
                    .build(BlobStoreContext.class)
                    .getBlobStore();
            objects.createContainerInLocation(null, BUCKET);
            s3 = S3Proxy.builder()
                    .blobStore(objects)
                    .endpoint(URI.create("http://127.0.0.1:0"))
                    .awsAuthentication(AuthenticationType.AWS_V4, ACCESS_KEY, SECRET_KEY)
                    .ignoreUnknownHeaders(true)
                    .build();
            s3.start();
        }
        return objects;
    }

    /** They leave the client no reason to ask any other host for a region or for keys. */
    static Map<String, String> s3Settings() throws Exception {
        objects();
        return Map.of(
                "spark.hadoop.fs.s3a.endpoint",
                "http://127.0.0.1:" + s3.getPort(),
                "spark.hadoop.fs.s3a.endpoint.region",
                "us-east-1",
                "spark.hadoop.fs.s3a.path.style.access",
                "true",
                "spark.hadoop.fs.s3a.aws.credentials.provider",
                "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "spark.hadoop.fs.s3a.access.key",
                ACCESS_KEY,
                "spark.hadoop.fs.s3a.secret.key",
                SECRET_KEY);
    }
}
