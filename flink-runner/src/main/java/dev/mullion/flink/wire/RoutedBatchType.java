package dev.mullion.flink.wire;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Tells Flink to use {@link RoutedBatchSerializer}. */
final class RoutedBatchType extends TypeInformation<RoutedBatch> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public Class<RoutedBatch> getTypeClass() {
        return RoutedBatch.class;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public TypeSerializer<RoutedBatch> createSerializer(SerializerConfig config) {
        return RoutedBatchSerializer.INSTANCE;
    }

    @Override
    public String toString() {
        return "RoutedBatch";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RoutedBatchType;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public boolean canEqual(Object other) {
        return equals(other);
    }
}
