package dev.mullion.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file of the project. */
record Page(Path file, Node document) {
    /** The tests work in {@code manual/target/samples}. */
    static final Path ROOT = Path.of("../../..").toAbsolutePath().normalize();

    static List<Page> all() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::read)
                    .toList();
        }
    }

    static Page read(Path file) {
        Parser parser =
                Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
        try {
            return new Page(file, parser.parse(Files.readString(file)));
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    String name() {
        return ROOT.relativize(file).toString();
    }

    /** The fenced blocks. One that is marked {@code text output} belongs to the sample before it. */
    List<Sample> samples() {
        List<Sample> samples = new ArrayList<>();
        for (FencedCodeBlock block : find(FencedCodeBlock.class).toList()) {
            if (block.getInfo().equals("text output")) {
                samples.add(samples.removeLast().printing(block.getLiteral()));
            } else if (!block.getInfo().equals("text")) {
                String place = name() + ":" + (block.getSourceSpans().getFirst().getLineIndex() + 1);
                samples.add(Sample.of(place, block.getInfo(), block.getLiteral()));
            }
        }
        return samples;
    }

    List<String> links() {
        return Stream.concat(
                        find(Link.class).map(Link::getDestination),
                        find(Image.class).map(Image::getDestination))
                .toList();
    }

    /** As GitHub derives them from the headings. */
    List<String> anchors() {
        return find(Heading.class)
                .map(heading -> within(heading).map(Page::words).collect(Collectors.joining()))
                .map(title -> title.toLowerCase(Locale.ROOT)
                        .replaceAll("(?U)[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static String words(Node node) {
        return switch (node) {
            case Text text -> text.getLiteral();
            case Code code -> code.getLiteral();
            default -> "";
        };
    }

    private <T> Stream<T> find(Class<T> kind) {
        return within(document).filter(kind::isInstance).map(kind::cast);
    }

    private static Stream<Node> within(Node parent) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), within(child)));
    }
}
