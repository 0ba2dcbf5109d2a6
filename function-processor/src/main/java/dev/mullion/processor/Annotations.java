package dev.mullion.processor;

import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;

/** Reads annotations by name, since their classes belong to the module that is being compiled. */
final class Annotations {
    private Annotations() {}

    static boolean has(Element element, String annotation) {
        return find(element, annotation).isPresent();
    }

    /** The attribute as Java source, if it is written out. */
    static Optional<String> source(Element element, String annotation, String attribute) {
        return find(element, annotation).stream()
                .flatMap(mirror -> mirror.getElementValues().entrySet().stream())
                .filter(entry -> entry.getKey().getSimpleName().contentEquals(attribute))
                .map(entry -> entry.getValue().toString())
                .findFirst();
    }

    /** The simple name of the enum constant that the attribute holds, if it is written out. */
    static Optional<String> constant(Element element, String annotation, String attribute) {
        return source(element, annotation, attribute).map(text -> text.substring(text.lastIndexOf('.') + 1));
    }

    private static Optional<? extends AnnotationMirror> find(Element element, String annotation) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror ->
                        mirror.getAnnotationType().asElement().getSimpleName().contentEquals(annotation))
                .findFirst();
    }
}
