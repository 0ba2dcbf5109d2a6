package dev.mullion.connector.files.write;

/**
 * A file that a writer has staged.
 *
 * @param staged its name in the staging folder
 * @param target its path from the table's folder
 */
record Receipt(String staged, String target) {
    static Receipt parse(String text) {
        int space = text.indexOf(' ');
        return new Receipt(text.substring(0, space), text.substring(space + 1));
    }

    String text() {
        return staged + " " + target;
    }
}
