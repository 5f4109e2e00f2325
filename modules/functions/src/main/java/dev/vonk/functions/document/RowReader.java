package dev.vonk.functions.document;

import dev.vonk.functions.document.RecordReader.Outcome;
import dev.vonk.functions.row.Text;

/// Turns each record into a list of rows, as a data source does: none for one that is dropped, and many for an array
/// of JSON objects.
///
/// @param readsLists whether `reader` gives a list of structs itself, rather than one struct
public record RowReader(RecordReader reader, boolean readsLists, ParseMode mode) {
    /// Leaves just the record's rows at the end of the elements of `lists`.
    public void read(Text record, Sink lists, int list) {
        Sink rows = lists.elements();
        int first = rows.size();
        Outcome outcome;
        if (readsLists) {
            outcome = reader.read(record, lists, list);
            for (int row = first; row < rows.size(); row++) {
                outcome = rows.isNull(row) ? Outcome.FAILED : outcome;
            }
        } else {
            lists.beginList(list);
            outcome = reader.read(record, rows, lists.addElement(list));
        }
        if (outcome != Outcome.WHOLE) {
            repair(outcome, record, lists, list, first);
        }
    }

    private void repair(Outcome outcome, Text record, Sink lists, int list, int first) {
        boolean blank = outcome == Outcome.BLANK;
        if (mode.failsFast() && !blank) {
            throw ParseMode.malformed(record.toString(), reader.problem(), ParseMode.ADVICE);
        }
        Sink rows = lists.elements();
        if (outcome != Outcome.PARTIAL || mode.drops()) {
            rows.truncate(first);
            lists.beginList(list);
            if (blank || mode.drops()) {
                return;
            }
            rows.beginStruct(lists.addElement(list));
        }
        if (mode.corruptField() >= 0) {
            Sink texts = rows.member(mode.corruptField());
            texts.setBytes(first, record);
            for (int row = first + 1; row < rows.size(); row++) {
                texts.repeatBytes(row, first);
            }
        }
    }
}
