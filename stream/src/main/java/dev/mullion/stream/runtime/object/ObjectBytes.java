package dev.mullion.stream.runtime.object;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import dev.mullion.columns.vector.Bytes;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** A program's objects as bytes, for snapshots. Only a job that makes one loads Kryo. */
public final class ObjectBytes {
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(256, -1);

    public ObjectBytes() {
        kryo.setRegistrationRequired(false);
        kryo.setReferences(true);
        kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    }

    public Bytes write(Object value) {
        output.reset();
        kryo.writeClassAndObject(output, value);
        return new Bytes(output.toBytes(), 0, output.position());
    }

    public Object read(Bytes bytes) {
        return kryo.readClassAndObject(new Input(bytes.array(), bytes.start(), bytes.length()));
    }
}
