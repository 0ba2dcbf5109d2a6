package dev.mullion.engine.source;

/** A source that gets its rows from the program that started the job, and so keeps the job in that process. */
public interface CallerSource extends StreamSource {
    /** What kind of job has it, as the subject of a sentence. */
    String jobKind();

    static CallerSource of(String jobKind, StreamSource source) {
        return new CallerSource() {
            @Override
            public String jobKind() {
                return jobKind;
            }

            @Override
            public void run(SourceOutput output) throws InterruptedException {
                source.run(output);
            }
        };
    }
}
