package dev.mullion.connect.udf;

import dev.mullion.Column;
import dev.mullion.FrontEnd;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.Types;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.python.udf.PythonFunction;
import dev.mullion.python.worker.Kind;
import dev.mullion.python.worker.Launch;
import dev.mullion.python.worker.Pickle;
import dev.mullion.python.worker.Uploads;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.CommonInlineUserDefinedFunction;
import org.apache.spark.connect.proto.CommonInlineUserDefinedTableFunction;
import org.apache.spark.connect.proto.PythonUDF;
import org.apache.spark.connect.proto.PythonUDTF;

/** Reads a session's Python functions, and calls or registers those that SQL can name. */
public record PythonFunctions(ClientSession client) {
    public Column call(CommonInlineUserDefinedFunction message, List<Column> arguments) {
        PythonFunction function = read(message);
        return FrontEnd.column(new Expr.Call(
                function.label(),
                FrontEnd.exprs(arguments),
                new Expr.Modifiers(message.getIsDistinct(), null, false),
                function.definition(message.getDeterministic()),
                null));
    }

    public void register(CommonInlineUserDefinedFunction message) {
        register(read(message).definition(message.getDeterministic()));
    }

    public void register(CommonInlineUserDefinedTableFunction message) {
        register(definition(message));
    }

    public FunctionDefinition definition(CommonInlineUserDefinedTableFunction message) {
        PythonUDTF udtf = message.getPythonUdtf();
        Pickle code = new Pickle(udtf.getCommand().toByteArray(), udtf.getPythonVer());
        DataType result = udtf.hasReturnType() ? Types.readSchema(udtf.getReturnType()) : ScalarType.NULL;
        return function(message.getFunctionName(), code, kind(udtf.getEvalType()), false, result)
                .definition(message.getDeterministic());
    }

    private void register(FunctionDefinition definition) {
        FrontEnd.state(client.session()).views().createFunction(definition);
        client.steps().forgetNames();
    }

    PythonFunction read(CommonInlineUserDefinedFunction message) {
        if (!message.hasPythonUdf()) {
            throw Refusals.unsupported("function", message.getFunctionCase());
        }
        PythonUDF udf = message.getPythonUdf();
        int type = udf.getEvalType();
        return function(
                message.getFunctionName(),
                pickle(udf),
                kind(type),
                (type >= 200 && type <= 206) || type == 216,
                Types.read(udf.getOutputType()));
    }

    PythonFunction function(String name, Pickle code, Kind kind, boolean usesPandas, DataType result) {
        // A worker that has joined the session as a client serves nothing else.
        Map<String, String> variables = kind == Kind.BATCH_SINK ? Map.of("SPARK_CONNECT_MODE_ENABLED", "1") : Map.of();
        return new PythonFunction(
                name,
                code,
                kind,
                usesPandas,
                result,
                settings -> Launch.of(
                        client.serverSideId(),
                        settings,
                        variables,
                        new Uploads(client.artifacts().folder())));
    }

    static Pickle pickle(PythonUDF udf) {
        return new Pickle(udf.getCommand().toByteArray(), udf.getPythonVer());
    }

    /** The numbers are those of PySpark's {@code PythonEvalType}. */
    private static Kind kind(int type) {
        return switch (type) {
            case 100 -> Kind.VALUES;
            case 101 -> Kind.CAST_VALUES;
            case 200, 250 -> Kind.COLUMNS;
            case 204, 251 -> Kind.COLUMN_ITERATOR;
            case 202, 203, 252, 253 -> Kind.AGGREGATE;
            case 201, 209 -> Kind.GROUPS;
            case 215, 216 -> Kind.GROUP_ITERATOR;
            case 206, 210 -> Kind.COGROUPS;
            case 205, 207 -> Kind.PARTITION;
            case 300 -> Kind.TABLE;
            case 301 -> Kind.CAST_TABLE;
            case 302 -> Kind.ARROW_TABLE;
            case 208, 211, 212, 213, 214 -> throw Refusals.unsupported("A Python function with state");
            default -> throw Refusals.unsupported("The type " + type + " of Python function");
        };
    }
}
