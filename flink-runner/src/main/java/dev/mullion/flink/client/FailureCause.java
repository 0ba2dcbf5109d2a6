package dev.mullion.flink.client;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.runtime.rest.HttpMethodWrapper;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobMessageParameters;
import org.apache.flink.runtime.rest.messages.ResponseBody;
import org.apache.flink.runtime.rest.messages.RuntimeMessageHeaders;
import org.apache.flink.runtime.rest.messages.job.JobExecutionResultHeaders;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonCreator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;
import org.apache.flink.util.InstantiationUtil;

/**
 * Asks why a job has failed. Flink's own client reads that answer with the system's class loader, which does not have
 * Flink's classes when the runner is a plugin.
 */
final class FailureCause implements RuntimeMessageHeaders<EmptyRequestBody, FailureCause.Answer, JobMessageParameters> {
    /** The job's result, as the JSON that it comes in. */
    static final class Answer implements ResponseBody {
        private final JsonNode json;

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        Answer(JsonNode json) {
            this.json = json;
        }

        private Throwable cause() {
            try {
                byte[] bytes = json.at("/job-execution-result/failure-cause/serialized-throwable")
                        .binaryValue();
                return InstantiationUtil.deserializeObject(bytes, FailureCause.class.getClassLoader());
            } catch (IOException | ClassNotFoundException unreadable) {
                return unreadable;
            }
        }
    }

    private FailureCause() {}

    /** For a job that has failed. */
    static CompletableFuture<Throwable> of(JobID job, RestClusterClient<?> connection) {
        JobMessageParameters parameters = new JobMessageParameters();
        parameters.jobPathParameter.resolve(job);
        return connection
                .sendRequest(new FailureCause(), parameters, EmptyRequestBody.getInstance())
                .thenApply(Answer::cause);
    }

    @Override
    public Class<EmptyRequestBody> getRequestClass() {
        return EmptyRequestBody.class;
    }

    @Override
    public Class<Answer> getResponseClass() {
        return Answer.class;
    }

    @Override
    public HttpResponseStatus getResponseStatusCode() {
        return HttpResponseStatus.OK;
    }

    @Override
    public JobMessageParameters getUnresolvedMessageParameters() {
        return new JobMessageParameters();
    }

    @Override
    public HttpMethodWrapper getHttpMethod() {
        return HttpMethodWrapper.GET;
    }

    @Override
    public String getTargetRestEndpointURL() {
        return JobExecutionResultHeaders.getInstance().getTargetRestEndpointURL();
    }

    @Override
    public String getDescription() {
        return "Why the job has failed.";
    }
}
