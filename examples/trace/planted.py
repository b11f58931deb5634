"""The same as planted.cpp, with cv2."""

import sys

import cv2
import numpy

frame = cv2.UMat(numpy.full((240, 320, 3), 120, numpy.uint8))
grey, soft, mask = (cv2.UMat(240, 320, cv2.CV_8UC1) for _ in range(3))
small = cv2.UMat(120, 160, cv2.CV_8UC1)
for _ in range(8):
    cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY, grey)
    cv2.resize(grey, (160, 120), small)
    cv2.threshold(grey, 100, 255, cv2.THRESH_BINARY, mask)
    if "clean" in sys.argv:
        continue
    mask.get()  # stall
    cv2.bitwise_not(mask)  # allocates
    cv2.resize(grey, (160, 120), small, interpolation=cv2.INTER_LANCZOS4)  # fallback
    cv2.GaussianBlur(grey, (7, 7), 2, soft)  # hidden_transfer allocates
if "clean" not in sys.argv:
    cv2.dft(cv2.UMat(numpy.ones((60, 1, 2), numpy.float32)))  # failed_build fallback
print("result", mask.get().sum())
