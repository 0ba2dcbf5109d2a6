package dev.mullion.fuzz;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TBaseHelper;
import shaded.parquet.org.apache.thrift.TUnion;

/** Changes one field, at any depth, of a footer or a page header. The result can still be written. */
final class ThriftDamage {
    private record Slot(Object owner, Field field, Object value) {}

    private ThriftDamage() {}

    static void change(Object struct, Random random) throws ReflectiveOperationException {
        List<Slot> slots = new ArrayList<>();
        collect(struct, slots);
        Slot slot = Damage.pick(slots, random);
        slot.field.set(slot.owner, changed(slot.value, random));
    }

    private static void collect(Object value, List<Slot> slots) throws IllegalAccessException {
        if (value instanceof List<?> list) {
            for (Object element : list) {
                collect(element, slots);
            }
        } else if (value instanceof TUnion<?, ?> union) {
            collect(union.getFieldValue(), slots);
        } else if (value instanceof TBase<?, ?>) {
            for (Field field : value.getClass().getFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && field.get(value) != null) {
                    slots.add(new Slot(value, field, field.get(value)));
                    collect(field.get(value), slots);
                }
            }
        }
    }

    private static Object changed(Object value, Random random) {
        return switch (value) {
            case Boolean flag -> !flag;
            case Byte number -> (byte) Damage.number(number, random);
            case Integer number -> (int) Damage.number(number, random);
            case Long number -> Damage.number(number, random);
            case Enum<?> constant ->
                Damage.pick(List.of(constant.getDeclaringClass().getEnumConstants()), random);
            case String text ->
                Damage.pick(
                        List.of(
                                "",
                                "array",
                                "value",
                                "typed_value",
                                "metadata",
                                "c1",
                                text.substring(text.length() / 2)),
                        random);
            case ByteBuffer bytes -> ByteBuffer.wrap(Damage.binary(TBaseHelper.byteBufferToByteArray(bytes), random));
            case List<?> list
            when !list.isEmpty() -> {
                List<Object> copy = new ArrayList<>(list);
                Object moved = copy.remove(random.nextInt(copy.size()));
                copy.addAll(random.nextInt(copy.size() + 1), Collections.nCopies(random.nextInt(3), moved));
                yield copy;
            }
            default -> value;
        };
    }
}
