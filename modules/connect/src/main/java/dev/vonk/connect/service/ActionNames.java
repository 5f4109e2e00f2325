package dev.vonk.connect.service;

import org.apache.spark.connect.proto.Aggregate;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;

/// The method that a user most likely called, for the name of its job. Clients send only the plan.
final class ActionNames {
    static final String OTHER_COMMAND = "command";

    private ActionNames() {}

    static String of(Plan plan) {
        return plan.hasCommand() ? of(plan.getCommand()) : of(plan.getRoot());
    }

    private static String of(Command command) {
        if (command.hasWriteOperation() || command.hasWriteOperationV2()) {
            return "write";
        } else if (command.hasMergeIntoTableCommand()) {
            return "merge";
        }
        return command.hasSqlCommand() ? "sql" : command.hasCheckpointCommand() ? "checkpoint" : OTHER_COMMAND;
    }

    private static String of(Relation root) {
        if (root.hasShowString() || root.hasHtmlString()) {
            return "show";
        } else if (root.hasAggregate() && isCount(root.getAggregate())) {
            return "count";
        }
        return root.hasLimit() ? "take" : root.hasTail() ? "tail" : "collect";
    }

    private static boolean isCount(Aggregate aggregate) {
        return aggregate.getGroupingExpressionsCount() == 0
                && aggregate.getAggregateExpressionsCount() == 1
                && aggregate
                        .getAggregateExpressions(0)
                        .getUnresolvedFunction()
                        .getFunctionName()
                        .equals("count");
    }
}
