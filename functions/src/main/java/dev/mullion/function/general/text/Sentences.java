package dev.mullion.function.general.text;

import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.function.definition.FunctionDefinition.named;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.function.definition.Naming;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.BatchLimit;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Flat;
import dev.mullion.function.kernel.Kernel;
import java.text.BreakIterator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The kernel that cuts text into sentences and words, by the JDK's rules for a language. */
record Sentences() implements Kernel {
    static List<FunctionDefinition> definitions() {
        return List.of(named("sentences")
                .arguments(1, 3)
                .doc("Cuts a string into sentences, each an array of its words. A language and a country may follow.")
                .example("sentences('Stop here. Go on!')")
                .naming(Naming.withDefaults(1, "", ""))
                .scalar(call -> Call.of(
                        call.name(),
                        new ArrayType(new ArrayType(STRING, false), false),
                        new Sentences(),
                        IntStream.range(0, 3)
                                .mapToObj(i -> i < call.count() ? call.argument(i, STRING) : Literal.of(""))
                                .toList())));
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        FlatVector[] columns = Flat.columns(arguments);
        BytesBuilder words = BatchLimit.text(size);
        int[] wordOffsets = new int[size + 1];
        int[] sentenceOffsets = new int[size + 1];
        Map<Locale, BreakIterator> ofSentences = new HashMap<>();
        Map<Locale, BreakIterator> ofWords = new HashMap<>();
        int count = 0;
        for (int row = 0; row < size; row++) {
            Locale locale =
                    columns[1].isNull(row) ? Locale.US : Locale.of(text(columns[1], row), text(columns[2], row));
            BreakIterator sentenceBreaks = ofSentences.computeIfAbsent(locale, BreakIterator::getSentenceInstance);
            BreakIterator wordBreaks = ofWords.computeIfAbsent(locale, BreakIterator::getWordInstance);
            String text = text(columns[0], row);
            sentenceBreaks.setText(text);
            for (int start = 0; sentenceBreaks.next() != BreakIterator.DONE; start = sentenceBreaks.current()) {
                addWords(text.substring(start, sentenceBreaks.current()), wordBreaks, words);
                wordOffsets = Growth.ensure(wordOffsets, count + 2);
                wordOffsets[++count] = words.size();
            }
            sentenceOffsets[row + 1] = count;
        }
        ArrayVector sentences = new ArrayVector(count, words.build(null), wordOffsets, null);
        return new ArrayVector(size, sentences, sentenceOffsets, columns[0].nulls());
    }

    @Override
    public boolean addsNulls() {
        return true; // Spark declares the result nullable.
    }

    private static String text(FlatVector strings, int row) {
        return strings.isNull(row) ? "" : ((BytesVector) strings).get(row).toString();
    }

    private static void addWords(String sentence, BreakIterator breaks, BytesBuilder words) {
        breaks.setText(sentence);
        for (int start = 0; breaks.next() != BreakIterator.DONE; start = breaks.current()) {
            if (Character.isLetterOrDigit(sentence.charAt(start))) {
                words.append(sentence.substring(start, breaks.current()));
                words.endRow();
            }
        }
    }
}
