package dev.mullion.processor.api;

import dev.mullion.function.FunctionTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Writes {@code dev.mullion.functions} as a subclass of the annotated class, with each form that this one lacks. */
@SupportedAnnotationTypes("dev.mullion.ApiOfFunctionTable")
public final class FunctionsProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement annotation : annotations) {
            for (Element base : round.getElementsAnnotatedWith(annotation)) {
                try (Writer out = processingEnv
                        .getFiler()
                        .createSourceFile("dev.mullion.functions", base)
                        .openWriter()) {
                    write(base, out);
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
        return false;
    }

    private void write(Element base, Writer out) throws IOException {
        out.write("""
                package dev.mullion;

                import dev.mullion.columns.type.DataType;
                import java.util.Map;
                import org.jspecify.annotations.Nullable;

                /**
                 * Every SQL function, for use with {@code import static dev.mullion.functions.*}. As in Spark, a function
                 * of one argument also takes a column's name, and many take Java values for their constant arguments.
                 */
                @javax.annotation.processing.Generated("%s")
                public final class functions extends %s {
                    private functions() {}
                """.formatted(getClass().getName(), base.getSimpleName()));
        Set<String> written = new HashSet<>();
        ElementFilter.methodsIn(base.getEnclosedElements()).forEach(method -> written.add(signatureOf(method)));
        for (ExecutableElement method :
                ElementFilter.methodsIn(processingEnv.getElementUtils().getAllMembers((TypeElement) base))) {
            if (method.getModifiers().containsAll(Set.of(Modifier.PUBLIC, Modifier.STATIC))) {
                out.write(repeated(method));
            }
        }
        for (Form form : Forms.all()) {
            if (written.add(form.signature())) {
                out.write(form.source(FunctionTable.find(form.function())
                        .orElseThrow(() ->
                                new IllegalStateException("overloads.txt names the unknown " + form.function()))));
            }
        }
        out.write("}\n");
    }

    /** Scala does not see the static methods that a class inherits, so each is declared again. */
    private String repeated(ExecutableElement method) {
        String typeParameters = method.getTypeParameters().stream()
                .map(parameter ->
                        parameter + " extends " + parameter.getBounds().getFirst())
                .collect(Collectors.joining(", "));
        String parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType() + " " + parameter)
                .collect(Collectors.joining(", "));
        return """

                    /** %s */
                    public static %s %s %s(%s) {
                        return %s.%s(%s);
                    }
                """.formatted(
                Objects.requireNonNullElse(processingEnv.getElementUtils().getDocComment(method), "")
                        .strip(),
                typeParameters.isEmpty() ? "" : "<" + typeParameters + ">",
                method.getReturnType(),
                method.getSimpleName(),
                method.isVarArgs() ? parameters.replaceFirst("\\[](?= \\w+$)", "...") : parameters,
                Objects.requireNonNull(method.getEnclosingElement()).getSimpleName(),
                method.getSimpleName(),
                method.getParameters().stream().map(Element::getSimpleName).collect(Collectors.joining(", ")));
    }

    private String signatureOf(ExecutableElement method) {
        return Form.signature(
                method.getSimpleName().toString(),
                method.getParameters().stream()
                        .map(parameter -> processingEnv
                                .getTypeUtils()
                                .erasure(parameter.asType())
                                .toString())
                        .map(type -> type.replace("...", "[]").replaceFirst(".*[. ]", "")));
    }
}
