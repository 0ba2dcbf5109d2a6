package dev.mullion.flink;

import dev.mullion.engine.job.Runner;
import dev.mullion.engine.local.LocalRunner;
import dev.mullion.engine.runner.ClusterProvider;
import dev.mullion.flink.client.ProgramCluster;

/** Found by {@link java.util.ServiceLoader}. */
public final class FlinkProvider implements ClusterProvider {
    @Override
    public boolean isProgramOfCluster() {
        return ProgramCluster.exists();
    }

    @Override
    public Runner open(LocalRunner local) {
        return new FlinkRunner(local);
    }
}
