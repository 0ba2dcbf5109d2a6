package dev.mullion.time.pattern;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.mullion.time.Micros;
import dev.mullion.time.Zone;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Short names of zones, such as BRT. Java 23 dropped the locale data that has most of them and prints an offset
 * instead, so they are listed here, and are the same on every Java.
 */
final class ZoneAbbreviations {
    private record Pair(byte[] standard, byte[] daylight) {}

    private static final Map<String, Pair> BY_ZONE = read();

    private ZoneAbbreviations() {}

    private static Map<String, Pair> read() {
        Map<String, Pair> byZone = new HashMap<>();
        try (InputStream in = requireNonNull(ZoneAbbreviations.class.getResourceAsStream("zone-abbreviations.txt"))) {
            for (String line :
                    new String(in.readAllBytes(), US_ASCII).lines().skip(1).toList()) {
                List<String> words = List.of(line.split(" "));
                Pair pair =
                        new Pair(words.get(0).getBytes(US_ASCII), words.get(1).getBytes(US_ASCII));
                words.subList(2, words.size()).forEach(id -> byZone.put(id, pair));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return byZone;
    }

    /** The name at an instant. An offset, or a region newer than the list, goes by its id. */
    static byte[] of(Zone zone, long instant) {
        Pair pair = BY_ZONE.get(zone.zoneId().getId());
        if (pair == null) {
            return zone.zoneId().getId().getBytes(US_ASCII);
        }
        return zone.zoneId().getRules().isDaylightSavings(Micros.toInstant(instant))
                ? pair.daylight()
                : pair.standard();
    }
}
