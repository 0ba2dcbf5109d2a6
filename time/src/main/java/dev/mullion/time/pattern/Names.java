package dev.mullion.time.pattern;

import static java.nio.charset.StandardCharsets.US_ASCII;

/** The English names that patterns print and parse. Spark uses them whatever the host's locale. */
final class Names {
    private static final String MONTHS =
            "January,February,March,April,May,June,July,August,September,October,November,December";
    private static final String WEEKDAYS = "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday";

    private Names() {}

    /** The names that a letter stands for, in their order, or none if it stands for a number. */
    static byte[][] of(char letter, int count) {
        boolean full = count == 4;
        return switch (letter) {
            case 'M', 'L' -> count < 3 ? new byte[0][] : split(MONTHS, !full);
            case 'Q', 'q' ->
                count < 3
                        ? new byte[0][]
                        : split(full ? "1st quarter,2nd quarter,3rd quarter,4th quarter" : "Q1,Q2,Q3,Q4", false);
            case 'E' -> split(WEEKDAYS, !full);
            case 'G' -> split(full ? "Before Christ,Anno Domini" : "BC,AD", false);
            case 'a' -> split("AM,PM", false);
            default -> new byte[0][];
        };
    }

    private static byte[][] split(String list, boolean shorten) {
        String[] names = list.split(",");
        byte[][] bytes = new byte[names.length][];
        for (int i = 0; i < names.length; i++) {
            bytes[i] = (shorten ? names[i].substring(0, 3) : names[i]).getBytes(US_ASCII);
        }
        return bytes;
    }
}
