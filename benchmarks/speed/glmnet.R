# Times glmnet's path to k terms. Rscript glmnet.R FOLDER K RATIO; see lasso.py for the files.
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
k <- as.integer(arguments[2])
ratio <- as.numeric(arguments[3])
integers <- function(name) {
  path <- file.path(arguments[1], name)
  readBin(path, "integer", file.size(path) / 4)
}
rows <- integers("rows")
whole <- new("dgCMatrix", i = rows, p = integers("offsets"), x = rep(1, length(rows)),
             Dim = integers("shape"))

path_seconds <- function(number) {
  part <- function(name) integers(paste0(name, number))
  documents <- part("documents")
  x <- whole[, part("columns") + 1]
  if (length(documents) < nrow(x)) x <- x[documents + 1, ]
  y <- as.numeric(part("labels"))
  steps <- 40
  start <- Sys.time()
  suppressWarnings(glmnet(x, y, dfmax = k, nlambda = steps, lambda.min.ratio = ratio^(steps - 1),
                          thresh = 1e-5))
  as.numeric(Sys.time() - start, units = "secs")
}
invisible(path_seconds(0))
for (number in seq_len(integers("count")) - 1) cat(path_seconds(number), "\n")
