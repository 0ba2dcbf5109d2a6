package dev.mullion.processor;

import java.util.stream.Stream;

/** A Java type in which a row function takes or gives a value, and how a loop reads and writes its vector. */
enum Lane {
    BOOLEAN("boolean", "BooleanVector", "boolean"),
    INT("int", "IntVector", "int"),
    LONG("long", "LongVector", "long"),
    FLOAT("float", "DoubleVector", "double"),
    DOUBLE("double", "DoubleVector", "double"),
    INT128("dev.mullion.columns.vector.Int128", "Int128Vector", "long"),
    BYTES("dev.mullion.columns.vector.Bytes", "BytesVector", "byte");

    private final String javaType;
    final String vectorClass;
    private final String element;

    Lane(String javaType, String vectorClass, String element) {
        this.javaType = javaType;
        this.vectorClass = vectorClass;
        this.element = element;
    }

    static Lane of(String javaType) {
        return Stream.of(values())
                .filter(lane -> lane.javaType.equals(javaType))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("no vector holds " + javaType));
    }

    /** Puts the arrays of the vector {@code name} in local variables. */
    String open(String name) {
        String template = switch (this) {
            case INT128 -> "long[] #Highs = #.highs(); long[] #Lows = #.lows();";
            case BYTES -> "byte[] #Data = #.data(); int[] #Offsets = #.offsets();";
            default -> element + "[] #Values = #.values();";
        };
        return template.replace("#", name);
    }

    String read(String name) {
        String template = switch (this) {
            case INT128 -> "new Int128(#Highs[row], #Lows[row])";
            case BYTES -> "new Bytes(#Data, #Offsets[row], #Offsets[row + 1])";
            case FLOAT -> "(float) #Values[row]";
            default -> "#Values[row]";
        };
        return template.replace("#", name);
    }

    String allocateResult() {
        return switch (this) {
            case INT128 -> "long[] highs = new long[size]; long[] lows = new long[size];";
            case BYTES -> "BytesBuilder out = BatchLimit.text(size);";
            default -> element + "[] out = new " + element + "[size];";
        };
    }

    String write(String call) {
        return switch (this) {
            case INT128 -> "Int128 value = " + call + "; highs[row] = value.high(); lows[row] = value.low();";
            case BYTES -> call + "; out.endRow();";
            default -> "out[row] = " + call + ";";
        };
    }

    String writeNull() {
        return this == BYTES ? "out.endRow();" : "";
    }

    String finishResult(String nulls) {
        return switch (this) {
            case INT128 -> "new Int128Vector(size, highs, lows, " + nulls + ")";
            case BYTES -> "out.build(" + nulls + ")";
            default -> "new " + vectorClass + "(size, out, " + nulls + ")";
        };
    }
}
