package dev.mullion.function.general.hash;

import static dev.mullion.formats.lines.TextErrors.shown;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Bytes;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The modes of AES, each with the one padding that it takes. */
enum AesMode {
    ECB("PKCS", "AES/ECB/PKCS5Padding", 0),
    CBC("PKCS", "AES/CBC/PKCS5Padding", 16),
    GCM("NONE", "AES/GCM/NoPadding", 12);

    private static final int TAG_BITS = 128;

    /** The bytes of the initialization vector, which stands before the encrypted ones. */
    final int vectorLength;

    private final String padding;
    private final String transformation;

    AesMode(String padding, String transformation, int vectorLength) {
        this.padding = padding;
        this.transformation = transformation;
        this.vectorLength = vectorLength;
    }

    static AesMode of(String name, String padding) {
        for (AesMode mode : values()) {
            if (mode.name().equalsIgnoreCase(name)
                    && (padding.equalsIgnoreCase("DEFAULT") || padding.equalsIgnoreCase(mode.padding))) {
                return mode;
            }
        }
        throw Condition.UNSUPPORTED_FEATURE
                .sub("AES_MODE")
                .error("AES has no mode %s with the padding %s.", shown(name), shown(padding))
                .hint("ECB and CBC take PKCS, and GCM takes NONE.");
    }

    /**
     * A cipher that is ready for one value.
     *
     * @param associated the bytes that are authenticated along with the value, but not stored
     */
    Cipher open(Ciphers ciphers, int direction, Bytes key, byte[] vector, Bytes associated)
            throws GeneralSecurityException {
        if (key.length() != 16 && key.length() != 24 && key.length() != 32) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("AES_KEY_LENGTH")
                    .error("An AES key has 16, 24 or 32 bytes, not %d.", key.length());
        }
        if (this == ECB && vector.length > 0) {
            throw Condition.UNSUPPORTED_FEATURE.sub("AES_MODE_IV").error("ECB takes no initialization vector.");
        }
        if (vector.length != vectorLength) {
            throw Condition.INVALID_PARAMETER_VALUE
                    .sub("AES_IV_LENGTH")
                    .error("An initialization vector for %s has %d bytes, not %d.", this, vectorLength, vector.length);
        }
        if (this != GCM && associated.length() > 0) {
            throw Condition.UNSUPPORTED_FEATURE
                    .sub("AES_MODE_AAD")
                    .error("Only GCM takes associated data, not %s.", this);
        }
        Cipher cipher = ciphers.reused(transformation);
        SecretKeySpec secret = new SecretKeySpec(key.array(), key.start(), key.length(), "AES");
        switch (this) {
            case ECB -> cipher.init(direction, secret);
            case CBC -> cipher.init(direction, secret, new IvParameterSpec(vector));
            case GCM -> {
                cipher.init(direction, secret, new GCMParameterSpec(TAG_BITS, vector));
                cipher.updateAAD(associated.array(), associated.start(), associated.length());
            }
        }
        return cipher;
    }
}
