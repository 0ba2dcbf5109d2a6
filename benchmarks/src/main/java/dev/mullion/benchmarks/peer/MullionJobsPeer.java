package dev.mullion.benchmarks.peer;

import dev.mullion.benchmarks.lambda.MullionJobs;
import dev.mullion.benchmarks.lambda.Workload;
import java.io.IOException;

/** Mullion's DataStream API. A statement names a job, and the one argument is the parallelism. */
public final class MullionJobsPeer {
    private MullionJobsPeer() {}

    public static void main(String[] arguments) throws IOException {
        StatementLoop.serve(statement -> MullionJobs.run(Workload.parse(statement), Integer.parseInt(arguments[0])));
    }
}
