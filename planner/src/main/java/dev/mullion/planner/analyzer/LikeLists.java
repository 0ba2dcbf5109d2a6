package dev.mullion.planner.analyzer;

import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Binds {@code LIKE ANY (...)} and its kin as one LIKE for each pattern. */
final class LikeLists {
    private LikeLists() {}

    static Bound bind(Expr.LikeList like, ExpressionBinder binder) {
        CallBinder calls = new CallBinder(binder);
        Bound text = binder.bind(like.text());
        List<Bound> tests = new ArrayList<>();
        for (Bound pattern : binder.bindAll(like.patterns())) {
            Bound test = calls.scalar(like.ignoresCase() ? "ilike" : "like", List.of(text, pattern));
            tests.add(like.negated() ? calls.scalar("not", List.of(test)) : test);
        }
        Bound all = tests.size() == 1 ? tests.getFirst() : calls.scalar(like.isAll() ? "and" : "or", tests);
        boolean arePlain = like.patterns().stream()
                .allMatch(pattern -> pattern instanceof Expr.Literal literal && literal.value() instanceof String);
        return arePlain ? new Bound(all.value(), () -> name(like, text.name())) : all;
    }

    private static String name(Expr.LikeList like, String text) {
        return (like.negated() ? "notlike" : "like") + (like.isAll() ? "all(" : "any(")
                + (like.ignoresCase() ? "lower(" + text + ")" : text) + ")";
    }
}
