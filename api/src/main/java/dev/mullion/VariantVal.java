package dev.mullion;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.formats.json.VariantJson;
import dev.mullion.formats.variant.Variants;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A value of the type VARIANT, as the two parts of its binary encoding. Values are equal if their bytes are. */
public final class VariantVal implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] stored;

    public VariantVal(byte[] value, byte[] metadata) {
        BytesBuilder out = new BytesBuilder(1);
        Variants.join(new Bytes(value, 0, value.length), new Bytes(metadata, 0, metadata.length), out);
        out.endRow();
        stored = out.get(0).toArray();
    }

    VariantVal(byte[] stored) {
        this.stored = stored;
    }

    public byte[] getValue() {
        return part(0);
    }

    public byte[] getMetadata() {
        return part(1);
    }

    /** The value as JSON, with its timestamps in the zone. */
    public String toJson(ZoneId zone) {
        return VariantJson.print(vector(), Zone.of(zone.getId())).get(0).toString();
    }

    /** The value as JSON, with its timestamps in UTC. */
    @Override
    public String toString() {
        return toJson(ZoneOffset.UTC);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VariantVal that && Arrays.equals(stored, that.stored);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(stored);
    }

    byte[] stored() {
        return stored;
    }

    private byte[] part(int index) {
        return ((BytesVector) Variants.split(vector()).field(index)).get(0).toArray();
    }

    private BytesVector vector() {
        return new BytesVector(1, stored, new int[] {0, stored.length}, null);
    }
}
