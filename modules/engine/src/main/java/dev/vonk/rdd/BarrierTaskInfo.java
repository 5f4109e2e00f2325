package dev.vonk.rdd;

/// @param address of the machine on which a task runs
public record BarrierTaskInfo(String address) {}
