\name{unsupported}
\title{What Vonk Does Not Support}
\alias{unsupported} \alias{cancelJobGroup} \alias{clearJobGroup} \alias{histogram} \alias{isLocal} \alias{read.ml}
\alias{read.stream} \alias{setJobDescription} \alias{setJobGroup} \alias{spark.addFile} \alias{spark.als}
\alias{spark.bisectingKmeans} \alias{spark.decisionTree} \alias{spark.fmClassifier} \alias{spark.fmRegressor}
\alias{spark.fpGrowth} \alias{spark.gaussianMixture} \alias{spark.gbt} \alias{spark.getSparkFiles} \alias{spark.glm}
\alias{spark.isoreg} \alias{spark.kmeans} \alias{spark.kstest} \alias{spark.lda} \alias{spark.lm} \alias{spark.logit}
\alias{spark.mlp} \alias{spark.naiveBayes} \alias{spark.randomForest} \alias{spark.survreg} \alias{spark.svmLinear}
\alias{sparkR.callJMethod} \alias{sparkR.callJStatic} \alias{sparkR.newJObject} \alias{storageLevel}
\alias{withWatermark} \alias{write.ml} \alias{write.stream}
\description{
Structured Streaming, MLlib, calls into the JVM, job groups, files that go with a job, and a few questions about a
DataFrame. Each of these fails with \code{UNSUPPORTED_FEATURE}.
}
\usage{
cancelJobGroup(...)
clearJobGroup(...)
histogram(...)
isLocal(...)
read.ml(...)
read.stream(...)
setJobDescription(...)
setJobGroup(...)
spark.addFile(...)
spark.als(...)
spark.bisectingKmeans(...)
spark.decisionTree(...)
spark.fmClassifier(...)
spark.fmRegressor(...)
spark.fpGrowth(...)
spark.gaussianMixture(...)
spark.gbt(...)
spark.getSparkFiles(...)
spark.glm(...)
spark.isoreg(...)
spark.kmeans(...)
spark.kstest(...)
spark.lda(...)
spark.lm(...)
spark.logit(...)
spark.mlp(...)
spark.naiveBayes(...)
spark.randomForest(...)
spark.survreg(...)
spark.svmLinear(...)
sparkR.callJMethod(...)
sparkR.callJStatic(...)
sparkR.newJObject(...)
storageLevel(...)
withWatermark(...)
write.ml(...)
write.stream(...)
}
\arguments{
  \item{...}{Not used.}
}
\value{None returns.}
