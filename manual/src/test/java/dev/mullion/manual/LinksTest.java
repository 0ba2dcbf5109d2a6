package dev.mullion.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinksTest {
    @Test
    void linksAndAnchorsResolve() throws IOException {
        List<String> broken = Page.all().stream()
                .flatMap(page -> page.links().stream()
                        .filter(link -> !resolves(page, URI.create(link)))
                        .map(link -> page.name() + ": " + link))
                .toList();
        assertThat(broken).isEmpty();
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        List<String> links = Page.read(Page.ROOT.resolve("README.md")).links();
        assertThat(Page.all().stream().map(Page::name).filter(name -> !links.contains(name)))
                .as("pages that the README does not link")
                .containsExactly("README.md");
    }

    private static boolean resolves(Page page, URI link) {
        if (link.isAbsolute()) {
            return true;
        }
        Path target = link.getPath().isEmpty() ? page.file() : page.file().resolveSibling(link.getPath());
        return Files.exists(target)
                && (link.getFragment() == null || Page.read(target).anchors().contains(link.getFragment()));
    }
}
