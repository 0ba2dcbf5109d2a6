package dev.mullion.cli;

import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The command line has every module on its class path, so the rules between them are checked here. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/mullion/processor/"))
            .importPackages("dev.mullion");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("columns")
                .definedBy("dev.mullion.columns..")
                .layer("time")
                .definedBy("dev.mullion.time..")
                .layer("formats")
                .definedBy("dev.mullion.formats..")
                .layer("functions")
                .definedBy("dev.mullion.function..")
                .layer("planner")
                .definedBy("dev.mullion.planner..")
                .layer("engine")
                .definedBy("dev.mullion.engine..")
                .layer("stream")
                .definedBy("dev.mullion.stream..")
                .layer("python")
                .definedBy("dev.mullion.python..")
                .layer("connectors")
                .definedBy("dev.mullion.connector..")
                .layer("api")
                .definedBy(
                        "dev.mullion",
                        "dev.mullion.session..",
                        "dev.mullion.command..",
                        "dev.mullion.streaming..",
                        "dev.mullion.udf..")
                .layer("driver")
                .definedBy("dev.mullion.driver..")
                .layer("spark-connect")
                .definedBy("dev.mullion.connect..")
                .layer("flink-runner")
                .definedBy("dev.mullion.flink..")
                .layer("status")
                .definedBy("dev.mullion.status..")
                .layer("cli")
                .definedBy("dev.mullion.cli..")
                .whereLayer("columns")
                .mayNotAccessAnyLayer()
                .whereLayer("time")
                .mayNotAccessAnyLayer()
                .whereLayer("formats")
                .mayOnlyAccessLayers("columns", "time")
                .whereLayer("functions")
                .mayOnlyAccessLayers("columns", "time", "formats")
                .whereLayer("planner")
                .mayOnlyAccessLayers("columns", "time", "formats", "functions")
                .whereLayer("engine")
                .mayOnlyAccessLayers("columns", "time", "formats", "functions", "planner")
                .whereLayer("python")
                .mayOnlyAccessLayers("columns", "time", "formats", "functions", "planner", "engine")
                .whereLayer("stream")
                .mayOnlyBeAccessedByLayers("connectors", "flink-runner", "api", "cli")
                // Connectors are found by ServiceLoader, so nothing names one.
                .whereLayer("connectors")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("flink-runner")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("api")
                .mayOnlyBeAccessedByLayers("driver", "spark-connect", "cli")
                // DriverManager finds it.
                .whereLayer("driver")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("spark-connect")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("status")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void connectorsDoNotUseEachOther() {
        slices().matching("dev.mullion.connector.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }
}
