package dev.mullion.connector.hive;

import dev.mullion.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A test whose session is in a new database of a real metastore. */
@Tag("servers")
abstract class MetastoreTest extends SqlTest {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    final String database = "db" + DATABASES.incrementAndGet();
    TestMetastore server;
    ThriftHiveMetastore.Iface hive;

    @BeforeEach
    void openSession() throws IOException, TException {
        server = TestMetastore.get();
        hive = server.hive();
        session = Session.builder()
                .config("spark.hadoop.hive.metastore.uris", server.uri())
                .config("spark.sql.warehouse.dir", folder)
                .create();
        run("CREATE DATABASE " + database, "USE " + database);
    }

    Path managed(String table) {
        return folder.resolve(database + ".db").resolve(table);
    }

    /** An external text table as Hive would register it in {@code folder/name}. Each column is a name and a type. */
    Table hiveTable(String name, String... columns) {
        StorageDescriptor files = new StorageDescriptor();
        files.setCols(fields(columns));
        files.setLocation("file:" + folder.resolve(name));
        files.setInputFormat("org.apache.hadoop.mapred.TextInputFormat");
        files.setOutputFormat("org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat");
        files.setSerdeInfo(new SerDeInfo(
                null,
                "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
                new HashMap<>(Map.of("serialization.format", ",", "field.delim", ","))));
        files.setNumBuckets(-1);
        return new Table(
                name,
                database,
                "hive",
                0,
                0,
                0,
                files,
                List.of(),
                new HashMap<>(Map.of("EXTERNAL", "TRUE")),
                null,
                null,
                "EXTERNAL_TABLE");
    }

    Partition hivePartition(Table table, Path location, String... values) {
        StorageDescriptor files = table.getSd().deepCopy();
        files.setLocation("file:" + location);
        return new Partition(List.of(values), database, table.getTableName(), 0, 0, files, new HashMap<>());
    }

    List<String> partitionNames(String table) throws TException {
        return hive.get_partition_names(database, table, (short) -1);
    }

    static List<FieldSchema> fields(String... columns) {
        return new ArrayList<>(Stream.of(columns)
                .map(column -> new FieldSchema(column.split(" ")[0], column.split(" ")[1], null))
                .toList());
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
