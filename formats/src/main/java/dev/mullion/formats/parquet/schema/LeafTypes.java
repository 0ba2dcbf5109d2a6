package dev.mullion.formats.parquet.schema;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.formats.parquet.page.Storage;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** Finds a column's SQL type from its logical type, or else from the older converted type or the physical one. */
record LeafTypes(SchemaNode node, Storage storage, SparkMetadata spark) {
    StoredType storedType() {
        LogicalType logical = node.element().logicalType;
        if (logical != null && logical.isSet()) {
            return ofLogical(logical);
        }
        ConvertedType converted = node.element().converted_type;
        return converted != null ? ofConverted(converted) : unannotated();
    }

    private StoredType ofLogical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM, JSON -> string();
            case DECIMAL -> decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
            case INTEGER -> integer(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
            case DATE -> date();
            case TIMESTAMP -> timestamp(logical.getTIMESTAMP());
            case UUID -> fixed(16, Meaning.UUID_BYTES, ScalarType.STRING, "UUID");
            case FLOAT16 -> fixed(2, Meaning.HALF_FLOAT, ScalarType.FLOAT, "FLOAT16");
            case UNKNOWN -> leaf(Meaning.ONLY_NULLS, physicalType());
            case BSON -> unannotated();
            default -> unsupported(logical.getSetField().name());
        };
    }

    private StoredType ofConverted(ConvertedType converted) {
        return switch (converted) {
            case UTF8, ENUM, JSON -> string();
            case DECIMAL -> decimal(node.element().precision, node.element().scale);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case INT_32 -> integer(32, true);
            case INT_64 -> integer(64, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            case DATE -> date();
            case TIMESTAMP_MILLIS -> timestamp(Meaning.MILLISECONDS, true);
            case TIMESTAMP_MICROS -> timestamp(Meaning.SAME, true);
            case BSON -> unannotated();
            default -> unsupported(converted.name());
        };
    }

    private StoredType unannotated() {
        DataType interval = spark.intervalType(node.column());
        DataType physical = physicalType();
        return leaf(Meaning.SAME, interval != null && interval.layout() == physical.layout() ? interval : physical);
    }

    private DataType physicalType() {
        return switch (storage.type()) {
            case BOOLEAN -> ScalarType.BOOLEAN;
            case INT32 -> ScalarType.INT;
            case INT64 -> ScalarType.BIGINT;
            case INT96 -> ScalarType.TIMESTAMP;
            case FLOAT -> ScalarType.FLOAT;
            case DOUBLE -> ScalarType.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ScalarType.BINARY;
        };
    }

    private StoredType string() {
        return physicalType() == ScalarType.BINARY ? leaf(Meaning.SAME, ScalarType.STRING) : misplaced("STRING");
    }

    private StoredType date() {
        return storage.type() == Type.INT32 ? leaf(Meaning.SAME, ScalarType.DATE) : misplaced("DATE");
    }

    private StoredType decimal(int precision, int scale) {
        String name = "DECIMAL(" + precision + "," + scale + ")";
        if (precision < 1 || precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
            return unsupported(name);
        }
        return physicalType().isIntegral() || physicalType() == ScalarType.BINARY
                ? leaf(Meaning.DECIMAL, new DecimalType(precision, scale))
                : misplaced(name);
    }

    /** An unsigned integer takes the next wider type. */
    private StoredType integer(int bits, boolean isSigned) {
        if (storage.type() != (bits == 64 ? Type.INT64 : Type.INT32)) {
            return misplaced("INT(" + bits + ")");
        }
        Meaning meaning = isSigned ? Meaning.SAME : Meaning.UNSIGNED;
        return switch (isSigned ? bits : 2 * bits) {
            case 8 -> leaf(meaning, ScalarType.TINYINT);
            case 16 -> leaf(meaning, ScalarType.SMALLINT);
            case 32 -> isSigned ? unannotated() : leaf(meaning, ScalarType.INT);
            case 64 -> isSigned ? unannotated() : leaf(meaning, ScalarType.BIGINT);
            case 128 -> leaf(meaning, new DecimalType(20, 0));
            default -> unsupported("INT(" + bits + ")");
        };
    }

    private StoredType timestamp(TimestampType type) {
        if (!type.unit.isSet()) {
            return unsupported("TIMESTAMP in an unknown unit");
        }
        Meaning unit = switch (type.unit.getSetField()) {
            case MILLIS -> Meaning.MILLISECONDS;
            case MICROS -> Meaning.SAME;
            case NANOS -> Meaning.NANOSECONDS;
        };
        return timestamp(unit, type.isAdjustedToUTC);
    }

    private StoredType timestamp(Meaning unit, boolean isInstant) {
        return storage.type() == Type.INT64
                ? leaf(unit, isInstant ? ScalarType.TIMESTAMP : ScalarType.TIMESTAMP_NTZ)
                : misplaced("TIMESTAMP");
    }

    private StoredType fixed(int length, Meaning meaning, DataType type, String name) {
        return storage.type() == Type.FIXED_LEN_BYTE_ARRAY && storage.fixedLength() == length
                ? leaf(meaning, type)
                : misplaced(name);
    }

    private StoredType misplaced(String annotation) {
        return unsupported(annotation + " on " + storage.type());
    }

    private StoredType unsupported(String name) {
        return new StoredType.Unsupported(name, node.name(), leaf(Meaning.SAME, physicalType()));
    }

    private StoredType.Leaf leaf(Meaning meaning, DataType type) {
        boolean hybrid = (type == ScalarType.DATE || type == ScalarType.TIMESTAMP)
                && spark.usesHybridCalendar(storage.type() == Type.INT96);
        return new StoredType.Leaf(node.column(), storage, meaning, type, hybrid ? spark.timeZone() : null);
    }
}
