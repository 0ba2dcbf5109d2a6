package dev.mullion.stream.runtime.object;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds a program's classes by name. One that runs from source or in a container has a loader that Mullion's does not see. */
public final class ProgramClasses implements Serializable {
    private static final long serialVersionUID = 1;

    /** Null in another process, which has the thread's loader. */
    private final transient @Nullable List<ClassLoader> loaders;

    private ProgramClasses(Stream<@Nullable ClassLoader> loaders) {
        this.loaders = loaders.filter(Objects::nonNull).distinct().toList();
    }

    /** The classes that the methods on this thread's stack can see. */
    public static ProgramClasses ofCallers() {
        List<Class<?>> callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .toList());
        // A loader that sees the program also sees Mullion, so Mullion's own is asked last.
        ClassLoader own = ProgramClasses.class.getClassLoader();
        return new ProgramClasses(
                Stream.concat(callers.stream().map(Class::getClassLoader).filter(loader -> loader != own), ofThread()));
    }

    /** The classes that one of a program's objects can see. */
    public static ProgramClasses of(Object object) {
        return new ProgramClasses(Stream.concat(Stream.of(object.getClass().getClassLoader()), ofThread()));
    }

    public static ProgramClasses in(ClassLoader loader) {
        return new ProgramClasses(Stream.concat(Stream.of(loader), ofThread()));
    }

    /** These, after the classes that {@code object} can see. */
    public ProgramClasses and(Object object) {
        return new ProgramClasses(Stream.concat(Stream.of(object.getClass().getClassLoader()), loaders().stream()));
    }

    public Class<?> find(String name) throws ClassNotFoundException {
        ClassNotFoundException missing = new ClassNotFoundException(name);
        for (ClassLoader loader : loaders()) {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException e) {
                missing = e;
            }
        }
        throw missing;
    }

    private List<ClassLoader> loaders() {
        return loaders == null ? of(this).loaders() : loaders;
    }

    private static Stream<@Nullable ClassLoader> ofThread() {
        return Stream.of(Thread.currentThread().getContextClassLoader(), ProgramClasses.class.getClassLoader());
    }

    /** Reads serialized objects of a program's classes. */
    public static class Input extends ObjectInputStream {
        private final ProgramClasses classes;

        public Input(byte[] bytes, ProgramClasses classes) throws IOException {
            super(new ByteArrayInputStream(bytes));
            this.classes = classes;
        }

        @Override
        protected Class<?> resolveClass(ObjectStreamClass descriptor) throws IOException, ClassNotFoundException {
            try {
                return classes.find(descriptor.getName());
            } catch (ClassNotFoundException e) {
                return super.resolveClass(descriptor); // It knows the primitive types.
            }
        }
    }
}
