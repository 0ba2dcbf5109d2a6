package dev.mullion.function.general.hash;

import static dev.mullion.columns.type.ScalarType.BINARY;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Invocation;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Fixed;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.function.kernel.Loop;
import dev.mullion.function.kernel.OnFailure;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;

/** Encrypts and decrypts values with AES, in the form that Spark reads and writes. */
final class Aes {
    private static final List<String> DEFAULTS = List.of("GCM", "DEFAULT", "", "");
    private static final int REQUIRED = 2;

    private Aes() {}

    /** Loaded only when a vector is first drawn. */
    private static final class Randomness {
        static final SecureRandom SOURCE = new SecureRandom();
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                named("aes_encrypt")
                        .arguments(REQUIRED, 6)
                        .doc(
                                "Encrypts a value with a key of 16, 24 or 32 bytes. The mode (GCM, CBC or ECB), the padding, "
                                        + "an initialization vector and associated data may follow. The defaults are GCM and a random vector.")
                        .example("hex(aes_encrypt('window', '0123456789abcdef', 'ECB'))")
                        .naming(Naming.withDefaults(REQUIRED, "GCM", "DEFAULT", "", ""))
                        .scalar(call -> bind(call, new Encrypt(), 6)),
                decrypting(
                        "aes_decrypt",
                        OnFailure.RAISE,
                        "Undoes aes_encrypt, given the key and then the mode, the padding and the associated data."),
                decrypting("try_aes_decrypt", OnFailure.NULL, "Is aes_decrypt, but gives NULL where that fails."));
    }

    private static FunctionDefinition decrypting(String name, OnFailure onFailure, String doc) {
        return named(name)
                .arguments(REQUIRED, 5)
                .doc(doc)
                .example(name + "(aes_encrypt('window', '0123456789abcdef'), '0123456789abcdef')")
                .naming(Naming.withDefaults(REQUIRED, "GCM", "DEFAULT", ""))
                .scalar(call -> bind(call, new Decrypt(), 5).onFailure(onFailure));
    }

    private static Call bind(Invocation call, Kernel kernel, int count) {
        List<Expression> arguments = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            boolean isModeOrPadding = i == 2 || i == 3;
            arguments.add(
                    i < call.count()
                            ? call.argument(i, isModeOrPadding ? STRING : BINARY)
                            : Literal.of(DEFAULTS.get(i - REQUIRED)));
        }
        return Call.of(call.name(), BINARY, kernel, arguments);
    }

    @Loop
    static void encrypt(
            Bytes value,
            Bytes key,
            Bytes modeName,
            Bytes padding,
            Bytes given,
            Bytes associated,
            @Fixed Ciphers ciphers,
            BytesBuilder out) {
        AesMode mode = AesMode.of(modeName.toString(), padding.toString());
        byte[] vector = given.toArray();
        if (vector.length == 0) {
            vector = new byte[mode.vectorLength];
            Randomness.SOURCE.nextBytes(vector);
        }
        out.append(vector, 0, vector.length);
        try {
            // A GCM cipher refuses the vector that it had last, which a call may give for each row.
            Ciphers usable = mode == AesMode.GCM && given.length() > 0 ? new Ciphers() : ciphers;
            finish(mode.open(usable, Cipher.ENCRYPT_MODE, key, vector, associated), value, value.start(), out);
        } catch (GeneralSecurityException e) {
            throw refusal("The value cannot be encrypted.").causedBy(e);
        }
    }

    @Loop
    static void decrypt(
            Bytes value,
            Bytes key,
            Bytes modeName,
            Bytes padding,
            Bytes associated,
            @Fixed Ciphers ciphers,
            BytesBuilder out) {
        AesMode mode = AesMode.of(modeName.toString(), padding.toString());
        if (value.length() < mode.vectorLength) {
            throw refusal("The value is too short to have been encrypted in this mode.");
        }
        int start = value.start() + mode.vectorLength;
        byte[] vector = Arrays.copyOfRange(value.array(), value.start(), start);
        try {
            finish(mode.open(ciphers, Cipher.DECRYPT_MODE, key, vector, associated), value, start, out);
        } catch (GeneralSecurityException e) {
            throw refusal("The value is damaged, or was encrypted with another key, mode or associated data.")
                    .causedBy(e);
        }
    }

    private static void finish(Cipher cipher, Bytes value, int start, BytesBuilder out)
            throws GeneralSecurityException {
        byte[] result = cipher.doFinal(value.array(), start, value.end() - start);
        out.append(result, 0, result.length);
    }

    private static MullionException refusal(String reason) {
        return new MullionException(Condition.INVALID_PARAMETER_VALUE.sub("AES_CRYPTO_ERROR"), reason);
    }

    private record Decrypt() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return AesLoops.decrypt(new Ciphers()).apply(arguments, failures);
        }
    }

    /** Each row draws its own vector, or the results would show which values are equal. */
    private record Encrypt() implements Kernel {
        @Override
        public Vector apply(Batch arguments, Failures failures) {
            return AesLoops.encrypt(new Ciphers()).apply(arguments, failures);
        }

        @Override
        public boolean needsEachRow() {
            return true;
        }
    }
}
