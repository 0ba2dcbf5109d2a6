package dev.mullion.connector.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;

/** Tables that Hive or Spark registered. */
class ForeignTablesTest extends MetastoreTest {
    @Test
    void readsTextByItsSerDeProperties() throws Exception {
        Table table = hiveTable(
                "t", "id int", "tags map<string,int>", "s struct<from:char(2),at:date>", "price decimal(5,2)");
        table.getSd()
                .getSerdeInfo()
                .getParameters()
                .putAll(Map.of("colelction.delim", ";", "mapkey.delim", ":", "serialization.null.format", "-"));
        table.putToParameters("skip.header.line.count", "1");
        hive.create_table(table);
        write(folder.resolve("t/000000_0"), "id,tags,s,price\n1,a:1;b:2,ab;2024-02-29,1.5\n-,-,-,-\n");

        assertThat(rows("SELECT id, tags, s.from, s.at, price FROM t"))
                .containsExactly("1|{a=1, b=2}|ab|2024-02-29|1.50", "null|null|null|null|null");
    }

    @Test
    void readsAndWritesPartitionsWhereTheyLie() throws Exception {
        Table table = hiveTable("t", "n int");
        table.setPartitionKeys(fields("p int"));
        hive.create_table(table);
        Path far = write(folder.resolve("far away/rows"), "1\n").getParent();
        Path inside = write(folder.resolve("t/2024/02/rows"), "2\n").getParent();
        write(folder.resolve("t/p=9/rows"), "9\n");
        hive.add_partitions(List.of(hivePartition(table, far, "1"), hivePartition(table, inside, "2")));
        assertThat(rows("SELECT * FROM t")).containsExactly("1|1", "2|2");

        run("INSERT INTO t VALUES (3, 1), (4, 2), (5, 3)");
        assertThat(rows("SELECT * FROM t ORDER BY n")).containsExactly("1|1", "2|2", "3|1", "4|2", "5|3");
        run("INSERT OVERWRITE t PARTITION (p = 1) VALUES (6)", "INSERT OVERWRITE t VALUES (7, 2)");

        assertThat(rows("SELECT * FROM t ORDER BY n")).containsExactly("5|3", "6|1", "7|2");
        assertThat(rows("SELECT * FROM text.`" + far + "`")).containsExactly("6");
        assertThat(folder.resolve("t/p=1")).doesNotExist();
    }

    /** Tez leaves the files of a UNION ALL in such folders. */
    @Test
    void readsFilesInFoldersOfHivesOwn() throws Exception {
        hive.create_table(hiveTable("plain", "n int"));
        write(folder.resolve("plain/HIVE_UNION_SUBDIR_1/000000_0"), "1\n");
        write(folder.resolve("plain/000000_0"), "2\n");
        write(folder.resolve("plain/.hive-staging_1/000000_0"), "9\n");
        Table parted = hiveTable("parted", "n int");
        parted.setPartitionKeys(fields("p int"));
        hive.create_table(parted);
        write(folder.resolve("parted/p=1/HIVE_UNION_SUBDIR_2/000000_0"), "3\n");
        hive.add_partition(hivePartition(parted, folder.resolve("parted/p=1"), "1"));

        assertThat(rows("SELECT * FROM plain")).containsExactlyInAnyOrder("1", "2");
        assertThat(rows("SELECT * FROM parted")).containsExactly("3|1");
        run("INSERT OVERWRITE plain VALUES (4)");
        assertThat(rows("SELECT * FROM plain")).containsExactly("4");
    }

    @Test
    void partitionsKeepTheirOwnSpellingAndMayLackTheirFolders() throws Exception {
        Table table = hiveTable("t", "n int");
        table.setPartitionKeys(fields("month int"));
        hive.create_table(table);
        write(folder.resolve("t/month=01/rows"), "1\n");
        hive.add_partition(hivePartition(table, folder.resolve("t/month=01"), "01"));
        hive.add_partition(hivePartition(table, folder.resolve("t/month=02"), "02"));
        Files.delete(folder.resolve("t/month=02"));

        assertThat(rows("SELECT * FROM t WHERE month < 3")).containsExactly("1|1");
        run("INSERT OVERWRITE t PARTITION (month = 1) VALUES (5)");
        assertThat(rows("SELECT * FROM t")).containsExactly("5|1");
        run("ALTER TABLE t DROP PARTITION (month = 1)");
        assertThat(partitionNames("t")).containsExactly("month=02");
    }

    /** A server of version 4 makes this of a managed table, and still moves and deletes its folder. */
    @Test
    void aTableThatWasTranslatedToAnExternalOneIsStillManaged() throws Exception {
        Table table = hiveTable("t", "n int");
        asSparks(table, "csv", "file:" + folder.resolve("its earlier name"), "{}");
        table.getParameters().putAll(Map.of("TRANSLATED_TO_EXTERNAL", "TRUE", "external.table.purge", "TRUE"));
        hive.create_table(table);
        write(folder.resolve("t/rows.csv"), "1\n");

        assertThat(rows("SELECT * FROM t")).containsExactly("1");
        refused(
                "CREATE OR REPLACE TABLE t USING csv LOCATION '" + folder.resolve("t/in") + "' AS SELECT 2 AS n",
                "LOCATION_ALREADY_EXISTS");
    }

    @Test
    void writesWithdrawTheCountsThatHiveWouldAnswerFrom() throws Exception {
        Map<String, String> counts = Map.of(
                "numRows",
                "0",
                "COLUMN_STATS_ACCURATE",
                "{\"BASIC_STATS\":\"true\"}",
                "spark.sql.statistics.totalSize",
                "0");
        Table plain = hiveTable("plain", "n int");
        plain.getParameters().putAll(counts);
        hive.create_table(plain);
        Table parted = hiveTable("parted", "n int");
        parted.setPartitionKeys(fields("p string"));
        hive.create_table(parted);
        for (String value : List.of("a:b", "c", "d")) {
            Partition partition = hivePartition(parted, folder.resolve(value.substring(0, 1)), value);
            partition.getParameters().putAll(counts);
            hive.add_partition(partition);
        }

        run(
                "INSERT INTO plain VALUES (1)",
                "INSERT INTO parted VALUES (1, 'a:b')",
                "LOAD DATA INPATH '" + write(folder.resolve("in"), "1\n") + "' INTO TABLE parted PARTITION (p = 'c')");

        String[] keys = counts.keySet().toArray(String[]::new);
        assertThat(hive.get_table(database, "plain").getParameters()).doesNotContainKeys(keys);
        assertThat(hive.get_partition(database, "parted", List.of("a:b")).getParameters())
                .doesNotContainKeys(keys);
        assertThat(hive.get_partition(database, "parted", List.of("c")).getParameters())
                .doesNotContainKeys(keys);
        assertThat(hive.get_partition(database, "parted", List.of("d")).getParameters())
                .containsKey("numRows");
    }

    @Test
    void readsATableThatOnlySparksParametersDescribe() throws Exception {
        Table table = hiveTable("t", "col array<string>");
        table.getSd().setLocation("file:" + folder.resolve("t-__PLACEHOLDER__"));
        table.getSd()
                .getSerdeInfo()
                .setParameters(Map.of(
                        "serialization.format", "1", "path", "file:" + folder.resolve("rows"), "HEADER", "true"));
        table.setPartitionKeys(fields("day int"));
        table.getParameters()
                .putAll(Map.of(
                        "spark.sql.sources.provider", "CSV",
                        "spark.sql.sources.schema.numParts", "2",
                        "spark.sql.sources.schema.part.0",
                                "{\"type\":\"struct\",\"fields\":[{\"name\":\"UserId\",\"type\":\"long\",\"nullable\":true,\"metadata\":{}},",
                        "spark.sql.sources.schema.part.1",
                                "{\"name\":\"Day\",\"type\":\"integer\",\"nullable\":true,\"metadata\":{}}]}",
                        "spark.sql.sources.schema.numPartCols", "1",
                        "spark.sql.sources.schema.partCol.0", "Day"));
        hive.create_table(table);
        write(folder.resolve("rows/Day=3/a.csv"), "UserId\n7\n");

        assertThat(session.table("t").columns()).containsExactly("UserId", "Day");
        assertThat(rows("SELECT * FROM t")).containsExactly("7|3");
    }

    @Test
    void hivesColumnsCountOnceItHasChangedThem() throws Exception {
        run("CREATE TABLE t (Id INT) STORED AS PARQUET", "INSERT INTO t VALUES (1)");
        Table table = hive.get_table(database, "t");
        table.getSd().setCols(fields("id int", "note string"));
        hive.alter_table(database, "t", table);
        assertThat(rows("SELECT id, note FROM t")).containsExactly("1|null");
    }

    @Test
    void readsHivesViewByItsExpandedText() throws Exception {
        run("CREATE TABLE default.under_" + database + " AS SELECT 4 AS n");
        Table view = hiveTable("v", "n int");
        view.setTableType("VIRTUAL_VIEW");
        view.getParameters().clear();
        view.getSd().setLocation(null);
        view.setViewOriginalText("select * from under_" + database);
        view.setViewExpandedText("select `under_%1$s`.`n` from `default`.`under_%1$s`".formatted(database));
        hive.create_table(view);
        assertThat(rows("SELECT * FROM v")).containsExactly("4");
    }

    @Test
    void refusesByNameWhatItWouldMisread() throws Exception {
        unreadable("ORC", table -> {
            table.getSd().setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
            table.getSd().getSerdeInfo().setSerializationLib("org.apache.hadoop.hive.ql.io.orc.OrcSerde");
        });
        unreadable(
                "SEQUENCEFILE",
                table -> table.getSd().setInputFormat("org.apache.hadoop.mapred.SequenceFileInputFormat"));
        unreadable(
                "OPENCSVSERDE",
                table ->
                        table.getSd().getSerdeInfo().setSerializationLib("org.apache.hadoop.hive.serde2.OpenCSVSerde"));
        unreadable("ICEBERG", table -> table.putToParameters("table_type", "ICEBERG"));
        unreadable("transactional", table -> {
            table.putToParameters("transactional", "true");
            table.getSd().setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
            table.getSd().setOutputFormat("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat");
            table.getSd().setNumBuckets(2);
            table.getSd().setBucketCols(List.of("n"));
            table.setTableType("MANAGED_TABLE");
            table.getParameters().remove("EXTERNAL");
        });
        unreadable("DELTA", table -> asSparks(table, "delta", "file:" + folder, "{}"));
        unreadable("s3a://", table -> asSparks(table, "parquet", "s3a://bucket/t", "{}"));
        unreadable("default", table -> asSparks(table, "parquet", "file:" + folder, "{\"EXISTS_DEFAULT\":\"5\"}"));
    }

    @Test
    void refusesAPartitionThatIsLaidOutOtherwise() throws Exception {
        Table table = hiveTable("t", "a int", "b int");
        table.setPartitionKeys(fields("p int"));
        hive.create_table(table);
        Partition partition = hivePartition(table, folder.resolve("t/p=1"), "1");
        partition.getSd().getSerdeInfo().putToParameters("field.delim", "\t");
        hive.add_partition(partition);
        refused("SELECT * FROM t", "partition [1]", "SERDEPROPERTIES");
    }

    @Test
    void bucketedTableIsReadButNotWritten() throws Exception {
        Table table = hiveTable("t", "n int");
        table.getSd().setNumBuckets(2);
        table.getSd().setBucketCols(List.of("n"));
        hive.create_table(table);
        Path file = write(folder.resolve("t/000000_0"), "2\n");

        refused("INSERT INTO t VALUES (1)", "bucketed");
        refused("LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t", "bucketed");
        assertThat(rows("SELECT * FROM t")).containsExactly("2");
    }

    @Test
    void namesATypeThatItLacks() throws Exception {
        hive.create_table(hiveTable("t", "u uniontype<int,string>"));
        refused("SELECT * FROM t", database + ".t", "uniontype<int,string>");
    }

    /** Such a table can still be described and dropped. */
    private void unreadable(String cause, Consumer<Table> change) throws Exception {
        Table table = hiveTable("t", "n int");
        change.accept(table);
        hive.create_table(table);
        refused("SELECT * FROM t", "UNSUPPORTED_FEATURE", cause);
        refused("INSERT INTO t VALUES (1)", "UNSUPPORTED_FEATURE", cause);
        assertThat(rows("DESCRIBE t")).containsExactly("n|int|null");
        run("DROP TABLE t");
    }

    private static void asSparks(Table table, String provider, String path, String metadata) {
        table.getSd().getSerdeInfo().setParameters(Map.of("path", path));
        table.putToParameters("spark.sql.sources.provider", provider);
        table.putToParameters(
                "spark.sql.sources.schema",
                "{\"type\":\"struct\",\"fields\":[{\"name\":\"n\",\"type\":\"integer\",\"nullable\":true,\"metadata\":"
                        + metadata + "}]}");
    }
}
