package dev.mullion.connect.request;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.DataFrameWriter;
import dev.mullion.DataFrameWriterV2;
import dev.mullion.connect.plan.Expressions;
import dev.mullion.connect.value.Refusals;
import java.util.List;
import org.apache.spark.connect.proto.WriteOperation;
import org.apache.spark.connect.proto.WriteOperationV2;

/** {@code df.write} and {@code df.writeTo}. */
final class Writes {
    private Writes() {}

    static void save(DataFrame rows, WriteOperation write) {
        if (write.hasBucketBy() || write.getSortColumnNamesCount() > 0 || write.getClusteringColumnsCount() > 0) {
            throw Refusals.unsupported("A write with bucketBy, sortBy or clusterBy");
        }
        DataFrameWriter writer = rows.write().options(write.getOptionsMap());
        if (write.hasSource()) {
            writer.format(write.getSource());
        }
        if (write.getMode() != WriteOperation.SaveMode.SAVE_MODE_UNSPECIFIED) {
            writer.mode(write.getMode().name().substring("SAVE_MODE_".length()).replace("_", ""));
        }
        if (write.getPartitioningColumnsCount() > 0) {
            writer.partitionBy(write.getPartitioningColumnsList().toArray(new String[0]));
        }
        if (write.hasPath()) {
            writer.save(write.getPath());
        } else if (!write.hasTable()) {
            writer.save();
        } else if (write.getTable().getSaveMethod()
                == WriteOperation.SaveTable.TableSaveMethod.TABLE_SAVE_METHOD_INSERT_INTO) {
            writer.insertInto(write.getTable().getTableName());
        } else {
            writer.saveAsTable(write.getTable().getTableName());
        }
    }

    static void saveTo(DataFrame rows, WriteOperationV2 write, Expressions expressions) {
        if (write.getClusteringColumnsCount() > 0) {
            throw Refusals.unsupported("A write with clusterBy");
        }
        DataFrameWriterV2 writer = rows.writeTo(write.getTableName()).options(write.getOptionsMap());
        write.getTablePropertiesMap().forEach(writer::tableProperty);
        if (write.hasProvider()) {
            writer.using(write.getProvider());
        }
        List<Column> partitions = expressions.columns(write.getPartitioningColumnsList());
        if (!partitions.isEmpty()) {
            writer.partitionedBy(
                    partitions.getFirst(), partitions.stream().skip(1).toArray(Column[]::new));
        }
        switch (write.getMode()) {
            case MODE_CREATE -> writer.create();
            case MODE_REPLACE -> writer.replace();
            case MODE_CREATE_OR_REPLACE -> writer.createOrReplace();
            case MODE_APPEND -> writer.append();
            case MODE_OVERWRITE_PARTITIONS -> writer.overwritePartitions();
            case MODE_OVERWRITE, MODE_UNSPECIFIED, UNRECOGNIZED -> throw Refusals.unsupported("write", write.getMode());
        }
    }
}
