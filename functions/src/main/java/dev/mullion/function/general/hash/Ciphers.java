package dev.mullion.function.general.hash;

import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.util.Map;
import javax.crypto.Cipher;

/** The ciphers of one batch. Finding one and expanding its key take longer than a short value does. */
final class Ciphers {
    private final Map<String, Cipher> kept = new HashMap<>();

    Cipher reused(String transformation) throws GeneralSecurityException {
        Cipher cipher = kept.get(transformation);
        if (cipher == null) {
            cipher = Cipher.getInstance(transformation);
            kept.put(transformation, cipher);
        }
        return cipher;
    }
}
