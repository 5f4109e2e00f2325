package dev.vonk.plan.profile;

/// A change that was made to a plan while it ran.
///
/// @param stage the stage whose measured output led to it
/// @param technique a fixed name, such as `CoalescePartitions`
/// @param detail what changed and why, as a phrase for people
public record Decision(int stage, String technique, String detail) {}
