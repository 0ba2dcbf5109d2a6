package dev.mullion.connector.hive.udf;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Chooses among the overloads of {@code evaluate} by Hive's preferences. */
final class EvaluateMethods {
    private static final int IMPOSSIBLE = Integer.MAX_VALUE;

    /**
     * How well a method suits a call. Less is better, and each count matters only if those before it are level.
     *
     * @param strangers how many arguments change their family, as a number that becomes text does
     * @param widest the rank of the widest numeric parameter
     */
    private record Fit(Method method, int conversions, int strangers, int widest) {
        static final Comparator<Fit> BEST_FIRST = Comparator.comparingInt(Fit::conversions)
                .thenComparingInt(Fit::strangers)
                .thenComparingInt(Fit::widest);
    }

    private EvaluateMethods() {}

    static Method choose(Class<?> type, List<TypeInfo> arguments) throws UDFArgumentException {
        // Java lists methods in no fixed order. Of those that need no conversion, the first serves.
        List<Method> methods = Stream.of(type.getMethods())
                .filter(method -> method.getName().equals("evaluate"))
                .sorted(Comparator.comparing(Method::isBridge)
                        .thenComparing(Method::isVarArgs)
                        .thenComparing(EvaluateMethods::signature))
                .toList();
        List<Fit> fits = methods.stream()
                .flatMap(method -> fit(method, arguments).stream())
                .sorted(Fit.BEST_FIRST)
                .toList();
        boolean isTie = fits.size() > 1
                && fits.getFirst().conversions > 0
                && Fit.BEST_FIRST.compare(fits.get(0), fits.get(1)) == 0;
        if (fits.isEmpty() || isTie) {
            throw new UDFArgumentException("(%s) fits %s of the evaluate methods of %s: %s."
                    .formatted(
                            arguments.stream().map(TypeInfo::getTypeName).collect(joining(", ")),
                            isTie ? "several" : "none",
                            type.getName(),
                            methods.stream().map(EvaluateMethods::signature).collect(joining(", "))));
        }
        return fits.getFirst().method;
    }

    private static Optional<Fit> fit(Method method, List<TypeInfo> arguments) {
        List<TypeInfo> parameters = TypeInfoUtils.getParameterTypeInfos(method, arguments.size());
        if (parameters == null) {
            return Optional.empty();
        }
        int conversions = 0;
        int strangers = 0;
        int widest = 0;
        for (int index = 0; index < arguments.size(); index++) {
            TypeInfo argument = arguments.get(index);
            TypeInfo parameter = parameters.get(index);
            int cost = conversions(argument, parameter);
            if (cost == IMPOSSIBLE) {
                return Optional.empty();
            }
            conversions += cost;
            strangers += familyOf(argument).equals(familyOf(parameter)) ? 0 : 1;
            if (parameter instanceof PrimitiveTypeInfo primitive) {
                widest = Math.max(widest, TypeInfoUtils.numericTypes.getOrDefault(primitive.getPrimitiveCategory(), 0));
            }
        }
        return Optional.of(new Fit(method, conversions, strangers, widest));
    }

    private static int conversions(TypeInfo from, TypeInfo to) {
        if (from.equals(to)
                || from.equals(TypeInfoFactory.voidTypeInfo)
                || TypeInfoUtils.doPrimitiveCategoriesMatch(from, to)) {
            return 0;
        }
        if (from instanceof ListTypeInfo given && to instanceof ListTypeInfo wanted) {
            return conversions(given.getListElementTypeInfo(), wanted.getListElementTypeInfo());
        }
        if (from instanceof MapTypeInfo given && to instanceof MapTypeInfo wanted) {
            return Math.max(
                    conversions(given.getMapKeyTypeInfo(), wanted.getMapKeyTypeInfo()),
                    conversions(given.getMapValueTypeInfo(), wanted.getMapValueTypeInfo()));
        }
        // The unknown type is that of a parameter of the class Object.
        return to.equals(TypeInfoFactory.unknownTypeInfo) || TypeInfoUtils.implicitConvertible(from, to)
                ? 1
                : IMPOSSIBLE;
    }

    private static Object familyOf(TypeInfo type) {
        return type instanceof PrimitiveTypeInfo primitive
                ? PrimitiveObjectInspectorUtils.getPrimitiveGrouping(primitive.getPrimitiveCategory())
                : type.getCategory();
    }

    private static String signature(Method method) {
        return Stream.of(method.getParameterTypes()).map(Class::getSimpleName).collect(joining(", ", "(", ")"));
    }
}
