"""The three main jobs and a drag in Firefox and WebKit: xvfb-run python -m tools.other_browsers FOLDER

It needs firefox-esr with geckodriver, and webkit2gtk-driver. Screenshots go to the folder.
"""

import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import serving


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def main_jobs(driver, address, save):
    def until(condition):
        return WebDriverWait(driver, 40).until(
            lambda _: driver.execute_script(f"return {condition}"), condition
        )

    def find(css):
        return until(f"document.querySelector(`{css}`)")

    def says(text, css=".st-key-answer"):
        until(f"document.querySelector(`html[data-settled] {css}`)?.textContent.includes(`{text}`)")

    def click(label):
        until(
            f"[...document.querySelectorAll('button, a')].find((each) => each.textContent == `{label}`)"
        ).click()

    def type_in(css, text):
        find(css).click()
        ActionChains(driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        ActionChains(driver).send_keys(text + Keys.ENTER).perform()

    def drag(name, across, down):
        hand = ActionChains(driver).click_and_hold(find(f'[data-handle][aria-label^="{name}"]'))
        for _ in range(5):
            hand.move_by_offset(across // 5, down // 5)
        hand.release().perform()

    driver.get(address)
    drag("Tip of x", 200, -50)
    says("says +1")
    save("home")
    click("Gram-Schmidt")
    says("Rank 2")
    type_in('input[aria-label$="row 2, column 1"]', "9")
    says("Rank 1")
    drag("Tip of y₂", -200, 0)
    says("Rank 2")
    click("Next")
    says("Step 3 of 3", ".cb-stepper")
    driver.refresh()
    says("Step 3 of 3", ".cb-stepper")
    save("gram_schmidt")
    click("Present")
    find(".cb-lecture")
    ActionChains(driver).send_keys(Keys.PAGE_DOWN).perform()
    says("Find")
    save("lecture")
    ActionChains(driver).send_keys(Keys.ESCAPE).perform()
    click("Recall")
    says("wrong at 8 of 49")
    find(".st-key-picture .cb-pixels > div").click()
    says("the probe has 6", ".st-key-picture")
    save("recall")
    click("Trainer")
    says("Solved")
    until("document.querySelector('[data-epoch]')?.dataset.epoch == 400")
    type_in('input[aria-label="Hidden units"]', "1")
    says("✗")
    driver.back()
    says("Solved")
    save("mlp")
    driver.get(f"{address}/gram_schmidt?step=3&lang=ko")
    says("랭크 3")
    save("space")


if __name__ == "__main__":
    with serving() as (address, _):
        for start in (firefox, webkit):
            with start() as driver:

                def save(name, driver=driver, start=start):
                    time.sleep(2)
                    driver.save_screenshot(Path(sys.argv[1], f"{start.__name__}-{name}.png"))

                driver.set_window_size(1366, 860)
                try:
                    main_jobs(driver, address, save)
                    print(start.__name__, driver.capabilities["browserVersion"], "did every job")
                finally:
                    save("last")
