package dev.truesize.check.ledger;

import dev.truesize.binding.JavaClass;
import dev.truesize.check.finding.Subject;
import dev.truesize.check.request.Rules;
import dev.truesize.evidence.Item;
import java.util.ArrayList;
import java.util.List;

/** The calls and the struct classes that the bytecode shows, listed apart from the readers, so that none can lose one in silence. */
public final class Inventory {
    private Inventory() {}

    /** A class that the user pairs is accounted for by its pair, which may be for other targets. */
    public static List<Item> of(List<JavaClass> classes, Rules rules) {
        List<Item> items = new ArrayList<>();
        for (JavaClass owner : classes) {
            owner.members().stream()
                    .filter(member -> member.use().isCall())
                    .forEach(member -> items.add(Subject.FUNCTION.item(owner.sourceOf(member))));
            if (owner.role().isCallback() && !rules.names(owner.name())) {
                items.add(Subject.FUNCTION.item(owner.name()));
            } else if (owner.role().isStruct() && !rules.names(owner.name())) {
                items.add(Subject.LAYOUT.item(owner.name()));
            }
        }
        return items;
    }
}
