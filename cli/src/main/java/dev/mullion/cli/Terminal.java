package dev.mullion.cli;

/**
 * Whether a person is at the other end of the standard streams. Java cannot tell for each, so the launcher says it.
 *
 * @param shows whether output and errors go to a terminal that can erase a line
 * @param converses whether input comes from a terminal, and output goes there
 */
record Terminal(boolean shows, boolean converses) {
    static final Terminal NONE = new Terminal(false, false);

    static Terminal ofLauncher() {
        String descriptors = System.getProperty("mullion.terminal", "");
        return new Terminal(
                descriptors.endsWith("12") && !"dumb".equals(System.getenv("TERM")), descriptors.startsWith("01"));
    }
}
