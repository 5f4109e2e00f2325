package dev.vonk.planner.explain;

import java.util.ArrayList;
import java.util.List;

/// A tree of any kind of plan, ready to be printed.
///
/// @param name the kind of node, such as `Filter`
/// @param arguments what follows the name on its line, with any space before it
/// @param details what EXPLAIN FORMATTED lists for the node
/// @param notes lines to print below the node's own, such as what it measured
public record Outline(String name, String arguments, List<String> details, List<String> notes, List<Outline> children) {
    public static Outline of(String name, String arguments, List<Outline> children) {
        return arguments.isEmpty()
                ? new Outline(name, "", List.of(), List.of(), children)
                : new Outline(name, " " + arguments, List.of("Arguments: " + arguments), List.of(), children);
    }

    public Outline renamed(String changed) {
        return new Outline(changed, arguments, details, notes, children);
    }

    /// A line for each node.
    public String text() {
        StringBuilder text = new StringBuilder();
        append("", "", text);
        return text.toString();
    }

    /// The tree with numbered names alone, and then the details of each node, from the leaves up.
    public String formatted() {
        List<String> sections = new ArrayList<>();
        String tree = numbered(sections).text();
        return tree + "\n\n" + String.join("\n", sections);
    }

    private Outline numbered(List<String> sections) {
        List<Outline> below = new ArrayList<>();
        children.forEach(child -> below.add(child.numbered(sections)));
        String number = "(" + (sections.size() + 1) + ")";
        StringBuilder section = new StringBuilder(number + " " + name + "\n");
        details.forEach(detail -> section.append(oneLine(detail)).append('\n'));
        sections.add(section.toString());
        return of(name, number, below);
    }

    private void append(String branch, String indent, StringBuilder text) {
        text.append(branch).append(oneLine(name + arguments)).append('\n');
        for (String note : notes) {
            text.append(indent)
                    .append(children.isEmpty() ? "    " : "|   ")
                    .append(oneLine(note))
                    .append('\n');
        }
        for (int i = 0; i < children.size(); i++) {
            boolean last = i == children.size() - 1;
            children.get(i).append(indent + (last ? "+- " : ":- "), indent + (last ? "   " : ":  "), text);
        }
    }

    /// A line break in a user's name or literal must not pass for another node.
    private static String oneLine(String text) {
        return text.replace("\r", "\\r").replace("\n", "\\n");
    }
}
