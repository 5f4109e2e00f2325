# What SparkR has and Vonk does not.

refuse <- function(names, feature, home) {
  refusal <- function(...) unsupported(feature)
  for (name in names) assign(name, refusal, home)
}

refuse(c("read.stream", "write.stream", "withWatermark"), "Structured Streaming", environment())
refuse(c("sparkR.callJMethod", "sparkR.callJStatic", "sparkR.newJObject"), "calls from R into the JVM", environment())
refuse(c("setJobGroup", "clearJobGroup", "cancelJobGroup", "setJobDescription"), "job groups in R", environment())
refuse("histogram", "histogram() in R", environment())
refuse("storageLevel", "storageLevel() in R", environment())
refuse("isLocal", "isLocal() in R", environment())
refuse(c("spark.addFile", "spark.getSparkFiles"), "files that go with an R job", environment())
refuse(c(
  "read.ml", "write.ml", "spark.als", "spark.bisectingKmeans", "spark.decisionTree", "spark.fmClassifier",
  "spark.fmRegressor", "spark.fpGrowth", "spark.gaussianMixture", "spark.gbt", "spark.glm", "spark.isoreg",
  "spark.kmeans", "spark.kstest", "spark.lda", "spark.lm", "spark.logit", "spark.mlp", "spark.naiveBayes",
  "spark.randomForest", "spark.survreg", "spark.svmLinear"
), "MLlib", environment())
