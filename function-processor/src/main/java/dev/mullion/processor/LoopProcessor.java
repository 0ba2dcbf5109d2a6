package dev.mullion.processor;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Writes a class {@code NameLoops} beside each class {@code Name} that has row functions. Each function gets a loop of
 * its own, so that the JIT sees one call target there and inlines it.
 */
@SupportedAnnotationTypes({"dev.mullion.function.kernel.Loop", "dev.mullion.function.definition.Scalar"})
public final class LoopProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Set<Element> owners = new LinkedHashSet<>();
        for (TypeElement annotation : annotations) {
            round.getElementsAnnotatedWith(annotation).forEach(method -> owners.add(method.getEnclosingElement()));
        }
        for (Element owner : owners) {
            try {
                write(owner);
            } catch (IllegalArgumentException | IOException e) {
                processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, e.toString(), owner);
            }
        }
        return false;
    }

    private void write(Element owner) throws IOException {
        List<ExecutableElement> methods = ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                .filter(method -> Annotations.has(method, "Loop") || Annotations.has(method, "Scalar"))
                .toList();
        String source = """
            package %s;

            import dev.mullion.columns.vector.*;
            import dev.mullion.function.kernel.*;

            @javax.annotation.processing.Generated("dev.mullion.processor.LoopProcessor")
            final class %sLoops {
                private %2$sLoops() {}

            %s%s}
            """.formatted(
                        processingEnv.getElementUtils().getPackageOf(owner),
                        owner.getSimpleName(),
                        methods.stream().map(LoopSource::of).collect(Collectors.joining()),
                        DefinitionSource.of(methods));
        try (Writer writer = processingEnv
                .getFiler()
                .createSourceFile(owner + "Loops", owner)
                .openWriter()) {
            writer.write(source);
        }
    }
}
