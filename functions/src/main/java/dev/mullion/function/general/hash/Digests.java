package dev.mullion.function.general.hash;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Scalar;
import dev.mullion.function.definition.Sql;
import dev.mullion.function.definition.SqlType;
import dev.mullion.function.expression.Call;
import dev.mullion.function.general.encoding.Hex;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.NullUnless;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.CRC32;

/** Checksums and message digests of strings and binary values. */
final class Digests {
    private Digests() {}

    static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> definitions = new ArrayList<>(DigestsLoops.definitions());
        definitions.add(named("md5")
                .doc("Gives the MD5 digest in hexadecimal.")
                .example("md5('window')")
                .scalar(call -> Call.of(call.name(), STRING, new Digest("MD5"), call.argument(0, BINARY))));
        definitions.add(named("sha1", "sha")
                .doc("Gives the SHA-1 digest in hexadecimal.")
                .example("sha1('window')")
                .scalar(call -> Call.of(call.name(), STRING, new Digest("SHA-1"), call.argument(0, BINARY))));
        definitions.add(named("sha2")
                .arguments(2)
                .doc(
                        "Gives the SHA-2 digest of 224, 256, 384 or 512 bits in hexadecimal. 0 means 256, and any other length gives NULL.")
                .example("sha2('window', 224)")
                .scalar(call -> Call.of(
                        call.name(),
                        STRING,
                        new NullUnless(DigestsLoops.isSha2Length(), new Sha2()),
                        call.argument(0, BINARY),
                        call.argument(1, INT))));
        return definitions;
    }

    @Scalar(name = "crc32", returns = SqlType.BIGINT, doc = "Gives the CRC-32 checksum.", example = "crc32('window')")
    static long crc32(@Sql(SqlType.BINARY) Bytes bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.array(), bytes.start(), bytes.length());
        return checksum.getValue();
    }

    @Loop
    static boolean isSha2Length(Bytes bytes, int bits) {
        return bits == 0 || bits == 224 || bits == 256 || bits == 384 || bits == 512;
    }

    /** The digests of the first column, each by the algorithm of its row. */
    private static Vector digest(Batch arguments, IntFunction<MessageDigest> algorithms) {
        BytesVector values = (BytesVector) arguments.column(0).flatten();
        boolean[] nulls = Nulls.inAny(arguments);
        BytesBuilder out = new BytesBuilder(values.size());
        for (int row = 0; row < values.size(); row++) {
            if (nulls == null || !nulls[row]) {
                MessageDigest algorithm = algorithms.apply(row);
                Bytes value = values.get(row);
                algorithm.update(value.array(), value.start(), value.length());
                byte[] digest = algorithm.digest();
                Hex.encodeInLowerCase(new Bytes(digest, 0, digest.length), out);
            }
            out.endRow();
        }
        return out.build(nulls);
    }

    private static MessageDigest open(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("This JVM does not offer %s.", algorithm)
                    .causedBy(e);
        }
    }

    private record Digest(String algorithm) implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            MessageDigest opened = open(algorithm);
            return digest(arguments, row -> opened);
        }
    }

    private record Sha2() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            int[] lengths = ((IntVector) arguments.column(1).flatten()).values();
            Map<Integer, MessageDigest> opened = new HashMap<>();
            return digest(
                    arguments,
                    row -> opened.computeIfAbsent(lengths[row], bits -> open("SHA-" + (bits == 0 ? 256 : bits))));
        }
    }
}
